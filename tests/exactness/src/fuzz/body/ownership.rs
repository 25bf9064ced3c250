//! A rough model of moves and borrows, which keeps most bodies valid. rustc decides which are.

use super::Writer;
use super::types::Ty;

/// The steps from a local to one of its parts.
pub type Path = Vec<u8>;

fn paths_overlap(a: &[u8], b: &[u8]) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: String,
    pub ty: Ty,
    pub mutable: bool,
    /// The parts that may have been moved out, or never set.
    pub moved_paths: Vec<Path>,
    /// What it borrows.
    pub loans: Vec<Loan>,
    /// Its destructor uses its loans, so they last as long as it does.
    pub keeps_loans: bool,
    /// What it borrows has been used since.
    pub expired: bool,
}

#[derive(Clone, Debug)]
pub struct Loan {
    pub local: usize,
    pub path: Path,
    pub mutable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
    Assign,
    /// Moves, or copies if the type is `Copy`.
    Take,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub text: String,
    pub ty: Ty,
    /// `None` for a temporary.
    pub local: Option<usize>,
    pub path: Path,
    pub mutable: bool,
    pub movable: bool,
}

impl Place {
    pub fn temporary(text: String, ty: Ty) -> Self {
        Self { text, ty, local: None, path: Path::new(), mutable: true, movable: true }
    }

    pub fn project(&self, step: u8, text: String, ty: Ty) -> Self {
        Self { text, ty, path: [&self.path[..], &[step]].concat(), ..self.clone() }
    }

    /// This place, and all that fields and dereferences reach from it.
    pub fn list_projections(self) -> Vec<Place> {
        let mut places = Vec::new();
        self.collect_projections(&super::parenthesize_operand(&self.text), &mut places);
        places
    }

    /// `base` is what a field's name is added to, which may leave a dereference implicit.
    fn collect_projections(&self, base: &str, places: &mut Vec<Place>) {
        places.push(self.clone());
        for (step, (name, ty)) in (0..).zip(self.ty.list_fields()) {
            let field = self.project(step, format!("{base}.{name}"), ty);
            field.collect_projections(&field.text, places);
        }
        let (target, mutable, movable) = match &self.ty {
            Ty::Box(target) => ((**target).clone(), self.mutable, self.movable),
            Ty::Ref(target) => ((**target).clone(), false, false),
            Ty::Mut(target) => ((**target).clone(), true, false),
            Ty::Pointer(target) => ((**target).clone(), self.mutable, false),
            _ => return,
        };
        let target = Place {
            mutable,
            movable,
            ..self.project(0, format!("*{}", super::parenthesize_operand(&self.text)), target)
        };
        let start = places.len();
        target.collect_projections(base, places);
        if let Ty::Pointer(_) = self.ty {
            // `Deref` borrows the whole pointer, so its fields cannot be borrowed apart.
            places[start..].iter_mut().for_each(|place| place.path.clone_from(&self.path));
        }
    }
}

impl Writer {
    pub fn declare_local(&mut self, name: &str, ty: Ty, mutable: bool, loans: Vec<Loan>) -> &mut Local {
        let keeps_loans = ty == Ty::View;
        let loans = if ty.has_lifetime() { loans } else { Vec::new() };
        self.locals.push(Local {
            name: name.into(),
            ty,
            mutable,
            moved_paths: Vec::new(),
            loans,
            keeps_loans,
            expired: false,
        });
        self.locals.last_mut().expect("it was just pushed")
    }

    /// Each local that can be named here, as a place.
    pub fn list_visible_locals(&self) -> impl Iterator<Item = Place> {
        let visible = self.locals.iter().enumerate().filter(|&(index, local)| {
            let captured =
                self.context.captures.as_ref().is_none_or(|(floor, some)| index >= *floor || some.contains(&index));
            captured && !self.locals[index + 1..].iter().any(|later| later.name == local.name)
        });
        visible.map(|(index, local)| Place {
            local: Some(index),
            mutable: local.mutable,
            ..Place::temporary(local.name.clone(), local.ty.clone())
        })
    }

    /// Picks a part of a local that allows `access`, most often a recent one. Does not record the access.
    pub fn find_place(&mut self, access: Access, fits: impl Fn(&Place) -> bool) -> Option<Place> {
        let ignores_ownership = self.ignores_ownership && self.rng.u8(..6) == 0;
        let mut places: Vec<_> = self.list_visible_locals().flat_map(Place::list_projections).collect();
        places.retain(|place| fits(place) && (ignores_ownership || self.allows_access(place, access)));
        if self.rng.bool() && places.iter().any(|place| place.path.is_empty()) {
            places.retain(|place| place.path.is_empty());
        }
        (!places.is_empty())
            .then(|| places.swap_remove(self.rng.usize(..places.len()).max(self.rng.usize(..places.len()))))
    }

    pub fn allows_access(&self, place: &Place, access: Access) -> bool {
        let access = if access == Access::Take && place.ty.is_copy() { Access::Read } else { access };
        let permitted = match access {
            Access::Read => true,
            Access::Write | Access::Assign => place.mutable,
            Access::Take => place.movable,
        };
        let Some(index) = place.local else { return permitted };
        let local = &self.locals[index];
        let floor = match access {
            Access::Read => 0,
            Access::Write | Access::Assign => self.context.first_writable,
            Access::Take => self.context.first_movable,
        };
        let blocks = |moved_paths: &Path| {
            paths_overlap(moved_paths, &place.path)
                && !(access == Access::Assign && moved_paths.starts_with(&place.path))
        };
        let conflicts = |loan: &Loan| has_conflict(loan, place, access);
        let mut holders = self.locals.iter().enumerate().filter(|(_, holder)| holder.loans.iter().any(conflicts));
        let reinitializes_field = access == Access::Assign && !place.path.is_empty() && !local.moved_paths.is_empty();
        permitted
            && !(self.prefers_explicit && reinitializes_field)
            && index >= floor
            && !local.expired
            && !local.moved_paths.iter().any(blocks)
            && !self.operand_loans.iter().chain(&self.temporary_loans).any(conflicts)
            && holders.all(|(at, holder)| holder.expired || (!holder.keeps_loans && at >= self.context.first_movable))
    }

    /// Records an access, which ends the borrows that it conflicts with.
    pub fn record_access(&mut self, place: &Place, access: Access) {
        let access = if access == Access::Take && place.ty.is_copy() { Access::Read } else { access };
        let Some(index) = place.local else { return };
        for holder in &mut self.locals {
            holder.expired |= holder.loans.iter().any(|loan| has_conflict(loan, place, access));
        }
        let local = &mut self.locals[index];
        self.operand_loans.extend(local.loans.iter().cloned());
        match access {
            Access::Take => local.moved_paths.push(place.path.clone()),
            Access::Assign => local.moved_paths.retain(|moved_paths| !moved_paths.starts_with(&place.path)),
            Access::Read | Access::Write => {}
        }
    }

    /// Records an access whose borrow lasts as long as the enclosing expression.
    pub fn record_borrow(&mut self, place: &Place, access: Access) {
        self.record_access(place, access);
        let loan = place.local.map(|local| Loan { local, path: place.path.clone(), mutable: access == Access::Write });
        self.operand_loans.extend(loan.filter(|_| access != Access::Take));
    }

    /// Writes code that may not run.
    pub fn write_conditionally<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.locals.clone();
        let written = write(self);
        self.merge_locals(&before);
        written
    }

    /// Writes two pieces of code, of which one runs.
    pub fn write_alternatives<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> T,
        second: impl FnOnce(&mut Self) -> T,
    ) -> (T, T) {
        let before = self.locals.clone();
        let first = first(self);
        let after_first = std::mem::replace(&mut self.locals, before);
        let second = second(self);
        self.merge_locals(&after_first);
        (first, second)
    }

    /// Joins the state of another path into this one's.
    pub fn merge_locals(&mut self, other: &[Local]) {
        for (local, other) in self.locals.iter_mut().zip(other) {
            local.moved_paths.extend(other.moved_paths.iter().cloned());
            local.moved_paths.sort();
            local.moved_paths.dedup();
            local.expired |= other.expired;
            if other.loans.len() > local.loans.len() {
                local.loans.clone_from(&other.loans);
            }
        }
    }
}

fn has_conflict(loan: &Loan, place: &Place, access: Access) -> bool {
    Some(loan.local) == place.local
        && paths_overlap(&loan.path, &place.path)
        && (loan.mutable || access != Access::Read)
}
