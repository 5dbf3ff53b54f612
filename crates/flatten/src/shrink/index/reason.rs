//! The reasons for which an item may be needed, as far as its tokens tell.

use super::Header;

/// An item is *live* if a guess keeps it. Each reason is a fact about the other live items.
pub enum Reason<'a> {
    /// The item acts without being named, as a `#[used]` static does.
    Always,
    /// The trait or the `impl` around the item is live.
    WithParent,
    /// The item's module is live, and so is some code that can see the item.
    ModuleInUse,
    /// The item's module is live, and live code that can see the item has this name.
    Named(String),
    /// The same, where the name follows a `.` or a `::`.
    MemberNamed(String),
    /// Live code that can see the macro has this name. No path need lead to the macro's module.
    MacroNamed(String),
    /// The item imports this name, which may be a trait whose methods live code calls.
    MayBeTraitInUse(String),
    /// The trait and the types of an `impl` are live. If a `member` is given, live code names it too.
    Impl { header: Header<'a>, member: Option<String> },
}
