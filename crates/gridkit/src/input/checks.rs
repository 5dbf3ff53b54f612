//! The layer that checks and explains. The lean form leaves it out.

mod encoding;
mod layout;
mod location;
mod messages;
mod rows;

pub use self::layout::Layout;
pub use self::location::Tracker;
pub use self::messages::{Choices, Until, Within};
pub use self::rows::{assert_visible, find_undrawable, Row};
