//! The control-flow graph of a body, with each access of a local.

use crate::parse::macros::SuspendKind;
use crate::resolve::hir::*;
use crate::resolve::queries::{OperatorKind, binds_all_fields, get_operator_kind, is_compound_assignment};
use proc_macro2::Span;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use syn::Pat;

pub type Point = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A `let` with no initializer.
    Declare,
    Write,
    /// Any use that needs the value, and leaves at least a part of it.
    Read,
    /// A move or a copy of the whole value.
    Move,
    /// A call on the whole value, which the probe with this id shows to move or to borrow it.
    Call(NodeId),
    /// The pattern with this id has matched the value, and bound all of its fields.
    Destructure(NodeId),
}

#[derive(Debug, Default)]
pub struct Node {
    pub access: Option<(LocalId, Access)>,
    pub successors: Vec<Point>,
    pub predecessors: Vec<Point>,
}

/// The start of the body, or a suspension.
#[derive(Debug)]
pub struct Suspension {
    pub point: Point,
    pub span: Span,
    pub is_delegation: bool,
    /// In the order in which their scopes begin.
    pub locals: Vec<LocalId>,
    /// The pattern of each enclosing `for`.
    pub loops: Vec<NodeId>,
}

#[derive(Debug, Default)]
pub struct Graph<'b> {
    pub nodes: Vec<Node>,
    pub suspensions: Vec<Suspension>,
    /// By the id of a scrutinee's first pattern, the patterns that may have matched it at a suspension. `None` is `_`.
    pub suspending_patterns: BTreeMap<NodeId, Vec<Option<&'b Pat>>>,
    /// By the id of a pattern that is an [`Access::Destructure`], that pattern and its scrutinee.
    pub destructurings: BTreeMap<NodeId, (&'b Pat, &'b Use)>,
    /// The patterns of `for` loops. Their scrutinees are `Option`s of what they match.
    pub item_patterns: BTreeSet<NodeId>,
    /// A construct that the graph does not model.
    pub unsupported: Option<Unsupported>,
}

struct Builder<'b> {
    graph: Graph<'b>,
    edition: u16,
    current: Point,
    locals: Vec<LocalId>,
    loops: Vec<NodeId>,
    /// Where `break` and `continue` go.
    targets: HashMap<TargetId, (Point, Point)>,
}

pub fn build_graph(body: &Body, edition: u16, start_span: Span) -> Graph<'_> {
    let graph = Graph { nodes: vec![Node::default()], ..Graph::default() };
    let mut builder =
        Builder { graph, edition, current: 0, locals: Vec::new(), loops: Vec::new(), targets: HashMap::new() };
    body.parameters.iter().for_each(|&(local, _)| builder.bind_local(local, Access::Write));
    builder.add_suspension(start_span, false);
    body.parameters.iter().flat_map(|(_, destructuring)| destructuring).for_each(|binding| builder.add_let(binding));
    builder.add_expr(&body.block);
    builder.graph
}

fn is_jump(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(
        expr.kind,
        Break(..) | Continue(_) | Loop(..) | Return(_) | Macro(MacroCall { result: MacroResult::Never, .. })
    )
}

impl<'b> Builder<'b> {
    fn create_point(&mut self) -> Point {
        self.graph.nodes.push(Node::default());
        self.graph.nodes.len() - 1
    }

    fn add_edge(&mut self, target: Point) {
        self.graph.nodes[self.current].successors.push(target);
        self.graph.nodes[target].predecessors.push(self.current);
    }

    fn continue_at(&mut self, target: Point) {
        self.add_edge(target);
        self.current = target;
    }

    /// Ends the current path at `target`, or at an exit. What follows is unreachable.
    fn jump_to(&mut self, target: Option<Point>) {
        target.into_iter().for_each(|target| self.add_edge(target));
        self.current = self.create_point();
    }

    fn add_access(&mut self, local: LocalId, access: Access) {
        let point = self.create_point();
        self.graph.nodes[point].access = Some((local, access));
        self.continue_at(point);
    }

    fn bind_local(&mut self, local: LocalId, access: Access) {
        self.add_access(local, access);
        self.locals.push(local);
    }

    fn add_suspension(&mut self, span: Span, is_delegation: bool) {
        let (point, locals, loops) = (self.create_point(), self.locals.clone(), self.loops.clone());
        self.continue_at(point);
        self.graph.suspensions.push(Suspension { point, span, is_delegation, locals, loops });
    }

    /// Ends the scope of the locals that `add` binds.
    fn with_local_scope(&mut self, add: impl FnOnce(&mut Self)) {
        let local_count = self.locals.len();
        add(self);
        self.locals.truncate(local_count);
    }

    fn add_expr(&mut self, expr: &'b Expr) {
        match &expr.kind {
            ExprKind::Use(local_use) => self.add_use(local_use),
            ExprKind::Operation(syntax, operands) => self.add_operation(syntax, operands),
            ExprKind::Block(block) => self.with_local_scope(|this| this.add_block(block)),
            ExprKind::If(condition, then_branch, else_branch) => {
                self.add_if(condition, then_branch, else_branch.as_deref())
            }
            ExprKind::Match(scrutinee, arms) => self.add_match(scrutinee, arms),
            ExprKind::Loop(target, body) => self.add_loop(*target, |this, _| this.add_expr(body)),
            ExprKind::While(target, condition, body) => self.add_loop(*target, |this, exit| {
                this.add_condition(condition, exit);
                this.add_expr(body);
            }),
            ExprKind::For(target, pattern, iterator, body) => {
                self.add_expr(iterator);
                self.loops.push(pattern.id);
                self.graph.item_patterns.insert(pattern.id);
                self.graph.suspending_patterns.insert(pattern.id, vec![Some(&pattern.syntax)]);
                self.add_loop(*target, |this, exit| {
                    this.add_edge(exit);
                    pattern.bindings.iter().for_each(|&local| this.bind_local(local, Access::Write));
                    this.add_expr(body);
                });
                self.loops.pop();
            }
            // What these capture or name is used when they are evaluated, or by a borrow that no suspension may hold.
            ExprKind::Closure(..) | ExprKind::Macro(_) => {
                let (uses, is_closure) = (expr.collect_uses(), expr.is_closure());
                for local_use in uses {
                    let is_moved = is_closure && local_use.capture == Capture::ByMove;
                    self.add_access(local_use.local, if is_moved { Access::Move } else { Access::Read });
                }
                if let ExprKind::Macro(MacroCall { result: MacroResult::Never, .. }) = expr.kind {
                    self.jump_to(None);
                }
            }
            kind => {
                expr.get_children().into_iter().for_each(|child| self.add_expr(child));
                match kind {
                    ExprKind::Suspend(suspend) => {
                        self.add_suspension(expr.span, suspend.kind == SuspendKind::YieldFrom)
                    }
                    ExprKind::Break(target, _) => self.jump_to(Some(self.targets[target].0)),
                    ExprKind::Continue(target) => self.jump_to(Some(self.targets[target].1)),
                    ExprKind::Return(_) => self.jump_to(None),
                    _ => {}
                }
            }
        }
    }

    fn add_use(&mut self, Use { id, local, path, mode, .. }: &Use) {
        let access = match mode {
            UseMode::Assign if path.is_empty() => Access::Write,
            UseMode::Value if path.is_empty() => Access::Move,
            UseMode::Receiver if path.is_empty() => Access::Call(*id),
            _ => Access::Read,
        };
        self.add_access(*local, access);
    }

    fn add_operation(&mut self, syntax: &syn::Expr, operands: &'b [Expr]) {
        if matches!(syntax, syn::Expr::Binary(binary) if get_operator_kind(&binary.op) == OperatorKind::Lazy) {
            let end = self.create_point();
            self.add_expr(&operands[0]);
            self.add_edge(end);
            self.add_expr(&operands[1]);
            return self.continue_at(end);
        }
        // Which operand is evaluated first depends on the types.
        if is_compound_assignment(syntax) && operands[0].any_descendant(&is_jump) {
            let (construct, rewrite) =
                ("a jump in the left operand of a compound assignment", "evaluate that part in a `let` first");
            self.graph.unsupported = report_unsupported::<()>(operands[0].span, construct, rewrite).err();
        }
        // The states evaluate the other operands after the one that suspends.
        let is_reversed =
            matches!(syntax, syn::Expr::Assign(_)) || operands.get(1).is_some_and(|right| right.contains_suspension);
        match is_reversed {
            true => operands.iter().rev().for_each(|operand| self.add_expr(operand)),
            false => operands.iter().for_each(|operand| self.add_expr(operand)),
        }
    }

    fn add_block(&mut self, block: &'b Block) {
        let exit = self.create_point();
        self.targets.extend(block.target.map(|target| (target, (exit, exit))));
        for statement in &block.statements {
            match statement {
                Statement::Let(binding) => self.add_let(binding),
                Statement::Semi(expr) | Statement::Unit(expr) => self.add_expr(expr),
            }
        }
        block.tail.iter().for_each(|tail| self.add_expr(tail));
        self.continue_at(exit);
    }

    fn add_let(&mut self, Let { pattern, initializer, else_block, .. }: &'b Let) {
        let Some(initializer) = initializer else {
            return pattern.bindings.iter().for_each(|&local| self.bind_local(local, Access::Declare));
        };
        self.add_expr(initializer);
        let matched = self.current;
        if let Some(else_block) = else_block {
            self.add_expr(else_block);
            self.current = matched;
        }
        self.add_bindings(initializer, pattern, &[pattern]);
    }

    /// Binds `pattern`, which is one of the `alternatives` that match `scrutinee`.
    fn add_bindings(&mut self, scrutinee: &'b Expr, pattern: &'b Pattern, alternatives: &[&Pattern]) {
        if let Some(local_use @ Use { mode: UseMode::Scrutinee, path, .. }) = scrutinee.as_use()
            && path.is_empty()
            && !pattern.bindings.is_empty()
            && alternatives.iter().all(|other| other.bindings.is_empty() || binds_all_fields(&other.syntax))
        {
            self.graph.destructurings.insert(pattern.id, (&pattern.syntax, local_use));
            self.add_access(local_use.local, Access::Destructure(pattern.id));
        }
        pattern.bindings.iter().for_each(|&local| self.bind_local(local, Access::Write));
    }

    /// Continues where `condition` holds, and goes to `otherwise` where it does not.
    fn add_condition(&mut self, condition: &'b Expr, otherwise: Point) {
        match &condition.kind {
            ExprKind::Let(pattern, scrutinee) => {
                self.add_expr(scrutinee);
                self.add_edge(otherwise);
                self.add_bindings(scrutinee, pattern, &[pattern]);
            }
            ExprKind::Operation(_, links) if condition.is_let_chain() => {
                if links[1].contains_suspension {
                    let construct = "a suspension after the first condition of a `let` chain";
                    self.graph.unsupported = report_unsupported::<()>(links[1].span, construct, "nest the `if`s").err();
                }
                links.iter().for_each(|link| self.add_condition(link, otherwise));
            }
            _ => {
                self.add_expr(condition);
                self.add_edge(otherwise);
            }
        }
    }

    fn add_if(&mut self, condition: &'b Expr, then_branch: &'b Expr, else_branch: Option<&'b Expr>) {
        // Before edition 2024, a scrutinee is alive in the `else` branch.
        let does_else_suspend = self.edition < 2024 && else_branch.is_some_and(|branch| branch.contains_suspension);
        for pattern in condition.collect_let_patterns() {
            let then_pattern = then_branch.contains_suspension.then_some(Some(&*pattern.syntax));
            let patterns = then_pattern.into_iter().chain(does_else_suspend.then_some(None));
            self.graph.suspending_patterns.insert(pattern.id, patterns.collect());
        }
        let (otherwise, end) = (self.create_point(), self.create_point());
        self.with_local_scope(|this| {
            this.add_condition(condition, otherwise);
            this.add_expr(then_branch);
        });
        self.add_edge(end);
        self.current = otherwise;
        else_branch.into_iter().for_each(|branch| self.add_expr(branch));
        self.continue_at(end);
    }

    fn add_match(&mut self, scrutinee: &'b Expr, arms: &'b [Arm]) {
        let patterns = Vec::from_iter(arms.iter().map(|arm| &arm.pattern));
        let suspending = arms.iter().filter(|arm| arm.body.contains_suspension).map(|arm| Some(&*arm.pattern.syntax));
        self.graph.suspending_patterns.extend(patterns.first().map(|first| (first.id, suspending.collect())));
        self.add_expr(scrutinee);
        let end = self.create_point();
        for arm in arms {
            let next_arm = self.create_point();
            self.add_edge(next_arm);
            self.with_local_scope(|this| {
                if let Some(guard) = &arm.guard {
                    arm.pattern.bindings.iter().for_each(|&local| this.add_access(local, Access::Write));
                    this.add_condition(guard, next_arm);
                }
                this.add_bindings(scrutinee, &arm.pattern, &patterns);
                this.add_expr(&arm.body);
            });
            self.add_edge(end);
            self.current = next_arm;
        }
        self.current = end;
    }

    /// `add_iteration` receives the loop's exit.
    fn add_loop(&mut self, target: TargetId, add_iteration: impl FnOnce(&mut Self, Point)) {
        let (head, exit) = (self.create_point(), self.create_point());
        self.targets.insert(target, (exit, head));
        self.continue_at(head);
        self.with_local_scope(|this| add_iteration(this, exit));
        self.add_edge(head);
        self.current = exit;
    }
}
