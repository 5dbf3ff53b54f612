//! Tuples of spaces. A pair numbers its states as a board numbers its cells, with the first part
//! as the row. Each longer tuple is treated as a pair of shorter ones.

use super::{Space, TOO_MANY};

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline(always)]
    fn count(self) -> usize {
        let (first, second) = self;
        first.count().checked_mul(second.count()).expect(TOO_MANY)
    }

    #[inline(always)]
    fn index(self, (a, b): Self::State) -> Option<usize> {
        let (first, second) = self;
        Some(first.index(a)? * second.clone().count() + second.index(b)?)
    }

    fn state_text((a, b): Self::State) -> String {
        format!("({}, {})", A::state_text(a), B::state_text(b))
    }
}

impl<A: Space, B: Space, C: Space> Space for (A, B, C) {
    type State = (A::State, B::State, C::State);

    fn count(self) -> usize {
        pair_from_3(self).count()
    }

    #[inline(always)]
    fn index(self, state: Self::State) -> Option<usize> {
        pair_from_3(self).index(pair_from_3(state))
    }

    fn state_text((a, b, c): Self::State) -> String {
        format!("({}, {}, {})", A::state_text(a), B::state_text(b), C::state_text(c))
    }
}

#[inline(always)]
fn pair_from_3<A, B, C>((a, b, c): (A, B, C)) -> ((A, B), C) {
    ((a, b), c)
}
