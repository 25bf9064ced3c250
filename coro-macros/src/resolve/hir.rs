//! The high-level intermediate representation: the body with its names resolved and its temporary scopes marked.

use crate::parse::macros::SuspendKind;
use proc_macro2::{Ident, Span, TokenStream};

pub type LocalId = usize;
pub type TargetId = usize;
/// Identifies a [`Use`] or a [`Pattern`]. Ids increase in evaluation order.
pub type NodeId = usize;

/// A construct that is off the allow-list, which makes the body native.
#[derive(Debug)]
pub struct Unsupported {
    pub span: Span,
    pub construct: String,
    /// The change that would put it on the list.
    pub rewrite: &'static str,
}

pub fn report_unsupported<T>(
    span: Span,
    construct: impl Into<String>,
    rewrite: &'static str,
) -> Result<T, Unsupported> {
    Err(Unsupported { span, construct: construct.into(), rewrite })
}

#[derive(Debug)]
pub struct Body {
    pub declarations: Declarations,
    /// Each parameter's local, and the `let` that destructures it if its pattern is not a simple binding.
    pub parameters: Vec<(LocalId, Option<Let>)>,
    pub block: Expr,
}

/// The tables that ids index, and the facts that hold for the whole body.
#[derive(Debug, Default)]
pub struct Declarations {
    pub locals: Vec<Local>,
    pub targets: Vec<JumpTarget>,
    pub node_count: usize,
    /// Calls of the macros that are assumed to be std's, for rustc to confirm.
    pub std_macro_calls: Vec<syn::Macro>,
    /// The callees that are assumed to be functions, for rustc to confirm.
    pub function_names: Vec<Ident>,
    /// The arguments of the body's `#[allow]` and `#[expect]` attributes.
    pub allowed_lints: Vec<TokenStream>,
    /// The body has a `bail!` or an `ensure!`.
    pub has_error_return: bool,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub ident: Ident,
    pub is_mutable: bool,
    pub kind: LocalKind,
}

/// What a local's declaration shows of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LocalKind {
    /// `Copy`, with no lifetime.
    Scalar,
    Copy,
    /// A `&mut`, or `Copy`. It has no destructor, and nothing can be moved out of it.
    Reborrowed,
    /// Any type.
    Owned,
}

/// A loop or a labelled block.
#[derive(Debug)]
pub struct JumpTarget {
    pub label: syn::Lifetime,
    pub is_used: bool,
    pub has_break_value: bool,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    pub contains_suspension: bool,
    /// A value in a place context, which lives to the end of the enclosing [`ExprKind::Scope`] or statement.
    pub is_temporary: bool,
    /// It is a temporary scope in the source. On an early exit, rustc drops the pending operands of such an
    /// expression among its temporaries, in reverse order of creation. It drops those of any other first.
    pub is_scope_root: bool,
}

#[derive(Debug)]
pub enum ExprKind {
    Use(Use),
    /// A literal, a path or a `const` block.
    Verbatim(Box<syn::Expr>),
    /// An expression that only evaluates its operands. They have been taken out of the syntax node.
    Operation(Box<syn::Expr>, Vec<Expr>),
    /// A temporary scope.
    Scope(Box<Expr>),
    Block(Block),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// A `let` in a condition.
    Let(Pattern, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Loop(TargetId, Box<Expr>),
    While(TargetId, Box<Expr>, Box<Expr>),
    For(TargetId, Pattern, Box<Expr>, Box<Expr>),
    Break(TargetId, Option<Box<Expr>>),
    Continue(TargetId),
    Return(Option<Box<Expr>>),
    Try(Box<Expr>),
    Suspend(Suspend),
    /// `co_context!()`.
    ScriptContext,
    /// A closure or an `async` block: the tokens before its body, and that.
    Closure(TokenStream, Box<Expr>),
    /// The arguments of std's `vec!`.
    Vec {
        arguments: Vec<Expr>,
        is_repeat: bool,
    },
    Macro(MacroCall),
    /// Occurs only in the output of `lower`.
    Instruction(Instruction),
}

/// A local, or a path of fields and dereferences that starts at one.
#[derive(Debug)]
pub struct Use {
    pub id: NodeId,
    pub local: LocalId,
    pub ident: Ident,
    pub path: Vec<Projection>,
    pub mode: UseMode,
    pub capture: Capture,
    pub is_in_macro: bool,
    /// It is in a loop that the local is declared outside of.
    pub is_repeated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Projection {
    Field(syn::Member),
    Deref,
}

/// The context of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseMode {
    /// Moved or copied.
    Value,
    /// Borrowed immutably.
    Shared,
    /// Borrowed in either way, and never moved.
    Place,
    Assign,
    /// A method's receiver or a callee, which may be moved or borrowed.
    Receiver,
    /// Matched by patterns that may move from it or borrow it mutably.
    Scrutinee,
    /// Matched by patterns that do neither.
    Inspect,
}

/// The closures and `async` blocks between a use and its local's declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    None,
    /// The outermost is `move`.
    ByMove,
    /// None is `move`.
    ByReference,
    /// Only an inner one is `move`.
    ByInnerMove,
}

#[derive(Debug)]
pub struct Block {
    pub target: Option<TargetId>,
    pub statements: Vec<Statement>,
    pub tail: Option<Box<Expr>>,
}

#[derive(Debug)]
pub enum Statement {
    Let(Box<Let>),
    /// Its value is discarded.
    Semi(Expr),
    /// A block-like expression whose type must be `()`.
    Unit(Expr),
}

#[derive(Debug)]
pub struct Let {
    pub pattern: Pattern,
    pub ty: Option<syn::Type>,
    pub initializer: Option<Expr>,
    pub else_block: Option<Expr>,
}

#[derive(Debug)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Debug)]
pub struct Pattern {
    pub id: NodeId,
    pub syntax: Box<syn::Pat>,
    pub bindings: Vec<LocalId>,
    /// Whether it has a `ref` binding, and if so whether any is `ref mut`.
    pub ref_mutability: Option<bool>,
    /// It has a capitalized identifier, which is assumed not to be a binding.
    pub has_capitalized_ident: bool,
    pub moves: PatternMoves,
}

/// What a pattern may move out of its scrutinee.
#[derive(Debug)]
pub enum PatternMoves {
    Nothing,
    /// The bindings are siblings, so if one needs dropping, the path to all of them passes through no reference.
    Fields {
        /// The pattern with `_` for everything but these bindings and the path to them.
        replay: Box<syn::Pat>,
        bindings: Vec<Ident>,
        /// If any binding moves, nothing is left to drop.
        is_total: bool,
    },
    /// It binds by value under a slice pattern, a `|`, an `@`, or at several depths.
    Irregular,
}

#[derive(Debug)]
pub struct Suspend {
    pub kind: SuspendKind,
    pub operand: Box<Expr>,
    /// Assigned by `lower`.
    pub state: usize,
}

/// A macro that is printed as written.
#[derive(Debug)]
pub struct MacroCall {
    pub syntax: Box<syn::Macro>,
    pub result: MacroResult,
    /// For analysis only.
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MacroResult {
    /// It must borrow nothing.
    Static,
    Never,
    /// The `format_args!` of a desugared `write!`.
    FormatArguments,
}

/// An operation of the state machine. Labels and awaitees index the tables of `lower::StateMachine`.
#[derive(Debug)]
pub enum Instruction {
    /// Writes a slot. With no value, it only constrains the slot's type.
    Initialize {
        slot: LocalId,
        ty: Option<Box<syn::Type>>,
        value: Option<Box<Expr>>,
    },
    Drop(Vec<LocalId>),
    /// Drops the slots when the enclosing block is left.
    DropOnExit(Vec<LocalId>),
    Goto {
        label: usize,
    },
    BeginAwait {
        awaitee: usize,
        suspend: Suspend,
    },
    /// Binds the output of an awaitee as `Resumed`, unless it is discarded.
    PollAwait {
        awaitee: usize,
        is_discarded: bool,
    },
    Resumed,
    BeginNested {
        awaitee: usize,
        body: Box<Expr>,
    },
    PollNested {
        awaitee: usize,
    },
    /// The value of a block that has no tail: `()`, unless it is unreachable.
    UnitValue,
}
