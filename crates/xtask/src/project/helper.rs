//! The programs in a problem's `examples` folder that the tools know.

use super::Problem;

#[derive(Clone, Copy)]
pub enum Helper {
    Reference,
    Generate,
    Explain,
    Validate,
}

impl Helper {
    pub fn name(self, problem: &Problem) -> String {
        let suffix = match self {
            Self::Reference => "reference",
            Self::Generate => "generate",
            Self::Explain => "explain",
            Self::Validate => "validate",
        };
        format!("{}-{suffix}", problem.target.name)
    }

    pub fn is_in(self, problem: &Problem) -> bool {
        problem.package.targets.iter().any(|it| it.is_example() && it.name == self.name(problem))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Reference => "a plain solver to compare with (or pass --against COMMAND)",
            Self::Generate => "which prints inputs (or, for stress, pass --generator COMMAND)",
            Self::Explain => "which draws an answer",
            Self::Validate => "which says whether an input is within the statement",
        }
    }
}
