//! What the helpers and the tests share. It does not depend on the solver, so it can judge it.

pub mod case;
pub mod explain;
pub mod generate;
pub mod orbit;
pub mod reference;
