//! The types that a body's expressions have. The probe's fixtures define the named ones.

use fastrand::Rng;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Unit,
    Num,
    Bool,
    Count,
    Item,
    Record,
    Shape,
    Session,
    View,
    /// `Result<Item, Item>`.
    Outcome,
    Tuple(Rc<Ty>, Rc<Ty>),
    Option(Rc<Ty>),
    Box(Rc<Ty>),
    /// A pointer whose `Deref` and `Index` have side effects.
    Pointer(Rc<Ty>),
    Vec(Rc<Ty>),
    Array(Rc<Ty>),
    Ref(Rc<Ty>),
    Mut(Rc<Ty>),
    /// A closure or a future that returns a number. It can only be called.
    Callable(Call),
}

/// How a [`Ty::Callable`] is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Shared,
    Mutable,
    Once,
    Await,
}

impl Ty {
    pub fn tuple(a: Ty, b: Ty) -> Ty {
        Ty::Tuple(a.into(), b.into())
    }

    pub fn pair() -> Ty {
        Ty::tuple(Ty::Item, Ty::Item)
    }

    /// A type that borrows nothing. There are few, so that the bodies of a batch share generic code.
    pub fn choose_owned(rng: &mut Rng) -> Ty {
        match rng.u8(..34) {
            0..7 => Ty::Item,
            7..10 => Ty::Num,
            10 => Ty::Bool,
            11 => Ty::Count,
            12..14 => Ty::pair(),
            14 => Ty::tuple(Ty::Option(Ty::Item.into()), Ty::Num),
            15..17 => Ty::Record,
            17 => Ty::Shape,
            18 => Ty::Session,
            19 => Ty::Outcome,
            20..22 => Ty::Option(Ty::Item.into()),
            22 => Ty::Option(Ty::pair().into()),
            23 => Ty::Box(Ty::Item.into()),
            24 => Ty::Box(Ty::pair().into()),
            25 => Ty::Vec(Ty::Item.into()),
            26 => Ty::Array(Ty::Item.into()),
            27..29 => Ty::Pointer(Ty::Item.into()),
            29 => Ty::Pointer(Ty::pair().into()),
            30 => Ty::Pointer(Ty::Record.into()),
            31 => Ty::Pointer(Ty::Option(Ty::Item.into()).into()),
            32 => Ty::Pointer(Ty::Vec(Ty::Item.into()).into()),
            _ => Ty::Array(Ty::Num.into()),
        }
    }

    pub fn choose_any(rng: &mut Rng) -> Ty {
        match rng.u8(..24) {
            0..2 => Ty::Ref(Ty::Item.into()),
            2 => Ty::Ref(Ty::choose_owned(rng).into()),
            3 => Ty::Mut(Ty::Item.into()),
            4 => Ty::Mut(Ty::choose_owned(rng).into()),
            5 => Ty::View,
            6 => Ty::tuple(Ty::Item, Ty::Ref(Ty::Item.into())),
            _ => Ty::choose_owned(rng),
        }
    }

    pub fn is_copy(&self) -> bool {
        match self {
            Ty::Unit | Ty::Num | Ty::Bool | Ty::Count | Ty::Ref(_) => true,
            Ty::Array(element) => element.is_copy(),
            _ => false,
        }
    }

    pub fn has_lifetime(&self) -> bool {
        match self {
            Ty::Ref(_) | Ty::Mut(_) | Ty::View | Ty::Callable(_) => true,
            Ty::Tuple(a, b) => a.has_lifetime() || b.has_lifetime(),
            _ => false,
        }
    }

    /// Returns the type that auto-dereferencing ends at.
    pub fn peel_pointers(&self) -> &Ty {
        match self {
            Ty::Box(target) | Ty::Pointer(target) | Ty::Ref(target) | Ty::Mut(target) => target.peel_pointers(),
            _ => self,
        }
    }

    /// Returns the type of `place[index]`, for a place of this type.
    pub fn get_element(&self) -> Option<Ty> {
        match self {
            Ty::Array(element) | Ty::Vec(element) => Some((**element).clone()),
            Ty::Pointer(target) if **target == Ty::pair() => Some(Ty::Item),
            Ty::Pointer(target) => target.get_element(),
            _ => None,
        }
    }

    /// The fields that a place of this type has, by name.
    pub fn list_fields(&self) -> Vec<(&'static str, Ty)> {
        match self {
            Ty::Tuple(a, b) => vec![("0", (**a).clone()), ("1", (**b).clone())],
            Ty::Record => vec![("a", Ty::Item), ("pair", Ty::pair()), ("n", Ty::Num)],
            Ty::Count => vec![("0", Ty::Num)],
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ty::Unit => write!(f, "()"),
            Ty::Num => write!(f, "usize"),
            Ty::Bool => write!(f, "bool"),
            Ty::Count | Ty::Item | Ty::Record | Ty::Shape | Ty::Session => write!(f, "{self:?}"),
            Ty::View => write!(f, "View<'_>"),
            Ty::Outcome => write!(f, "Result<Item, Item>"),
            Ty::Tuple(a, b) => write!(f, "({a}, {b})"),
            Ty::Option(inner) => write!(f, "Option<{inner}>"),
            Ty::Box(inner) => write!(f, "Box<{inner}>"),
            Ty::Pointer(inner) => write!(f, "Pointer<{inner}>"),
            Ty::Vec(inner) => write!(f, "Vec<{inner}>"),
            Ty::Array(inner) => write!(f, "[{inner}; 2]"),
            Ty::Ref(inner) => write!(f, "&{inner}"),
            Ty::Mut(inner) => write!(f, "&mut {inner}"),
            Ty::Callable(_) => write!(f, "_"),
        }
    }
}
