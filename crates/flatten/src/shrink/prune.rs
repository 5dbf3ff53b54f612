//! Runs the rounds. Each round compiles one guess, and the outcome shapes the next guess.
//!
//! There are two kinds of round. A *check* only asks for errors and lints. It takes half as long as a
//! listing, and as a rule it leaves a guess that needs no more change. A *listing* proves the guess.

use anyhow::Result;

use super::builds::Builds;
use super::conditions::Condition;
use super::guess::Guesser;
use super::index::Index;
use super::repair::{keep_more, mend_errors, put_back_missing};
use super::surplus::Surplus;
use super::unused::LINTS;
use super::Event;
use crate::rustc::Listing;
use crate::text::Text;

/// Real libraries take under ten.
const MOST_ROUNDS: usize = 40;

/// A smaller gain, such as a stray import, is not worth the wait for another round and another build.
const WORTH_A_ROUND: f64 = 0.005;

/// After a smaller gain, a further round will hardly find more, so the guess is likely the result.
const NEARLY_DONE: f64 = 0.1;

/// A guess that has been proved.
pub struct Pruned {
    pub text: Text,
    /// The same text, with spaces for what is removed.
    pub blanked: Text,
    pub listings: Vec<Listing>,
    /// The code that stays only for the sake of other machines.
    pub surplus: Surplus,
    /// Whether code has stayed because pruning could not find out which part of it is needed.
    pub has_fallen_back: bool,
}

/// The smallest guess that the rounds find to have the `wanted` listings, or `None` if no guess has.
pub fn prune(
    index: &Index,
    wanted: &[Listing],
    builds: &Builds,
    tell: &mut dyn FnMut(Event),
) -> Result<Option<Pruned>> {
    let mut untried = Condition::all_in(index.tokens);
    untried.retain(|condition| !condition.is_decided_by(&builds.tried));

    let mut guesser = Guesser::new(index, wanted, &untried);
    let has_dropped = guesser.start_afresh();
    let mut next = if has_dropped { Next::Check } else { Next::List { is_promising: true } };

    let mut rounds =
        Rounds { guesser, builds, untried: &untried, best: None, has_fallen_back: false };
    for number in 1..=MOST_ROUNDS {
        tell(Event::Step(format!("removing unused code, round {number}")));
        next = match next {
            Next::Check => rounds.check()?,
            Next::List { is_promising } => rounds.list(is_promising, tell)?,
            Next::Stop => break,
        };
    }

    let has_fallen_back = rounds.has_fallen_back || !matches!(next, Next::Stop);
    Ok(rounds.best.map(|best| Pruned { has_fallen_back, ..best }))
}

/// What the next round does.
enum Next {
    Check,
    /// A guess is promising if it is likely to be the result.
    List {
        is_promising: bool,
    },
    Stop,
}

struct Rounds<'a> {
    guesser: Guesser<'a>,
    builds: &'a Builds,
    untried: &'a [Condition],
    /// The smallest guess that has been proved.
    best: Option<Pruned>,
    has_fallen_back: bool,
}

impl Rounds<'_> {
    /// Checks the next guess. Once a guess has no errors, what the lints flag in it is dropped.
    fn check(&mut self) -> Result<Next> {
        let index = self.guesser.index;
        let blanked = self.guesser.guess().edits(index).blank();
        let diagnostics = self.builds.check(&blanked, &LINTS)?;

        if !diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            self.guesser.drop_unused(&diagnostics);
            Ok(Next::List { is_promising: true })
        } else if mend_errors(&mut self.guesser, &diagnostics) {
            Ok(Next::Check)
        } else {
            // A check turns `pub` into `pub(crate)`, which can cause errors of its own. So the guess
            // itself is listed.
            Ok(Next::List { is_promising: false })
        }
    }

    /// Lists the next guess, and compares its listings with the wanted ones.
    fn list(&mut self, is_promising: bool, tell: &mut dyn FnMut(Event)) -> Result<Next> {
        let index = self.guesser.index;
        let edits = self.guesser.guess().edits(index);
        let blanked = edits.blank();
        let text = edits.apply();

        // The share of the best text so far that this guess would save.
        let gain = self.best.as_ref().map(|best| 1.0 - text.len() as f64 / best.text.len() as f64);
        if gain.is_some_and(|gain| gain < WORTH_A_ROUND) {
            return Ok(Next::Stop);
        }
        if is_promising || gain.is_some_and(|gain| gain < NEARLY_DONE) {
            tell(Event::LikelyResult(text.clone()));
        }

        let (diagnostics, listings) = self.builds.list(&blanked, &LINTS)?;
        let is_repaired = match listings {
            None => mend_errors(&mut self.guesser, &diagnostics),
            Some(found) if found != self.guesser.wanted => {
                put_back_missing(&mut self.guesser, &found)
            }
            Some(listings) => {
                let surplus = Surplus::of(&self.guesser, self.untried);
                self.best =
                    Some(Pruned { text, blanked, listings, surplus, has_fallen_back: false });
                let has_dropped = self.guesser.drop_unused(&diagnostics);
                return Ok(if has_dropped {
                    Next::List { is_promising: false }
                } else {
                    Next::Stop
                });
            }
        };
        if is_repaired {
            return Ok(Next::Check);
        }

        self.has_fallen_back = true;
        Ok(if keep_more(&mut self.guesser) { Next::Check } else { Next::Stop })
    }
}
