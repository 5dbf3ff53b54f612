//! Tuples of spaces. A pair numbers its states as a board numbers its cells, with the first part
//! as the row. Each longer tuple is treated as a pair of shorter ones, so the states of any tuple
//! are numbered in the order in which tuples sort.

use super::{Space, TOO_MANY};

impl<A: Space, B: Space> Space for (A, B) {
    type State = (A::State, B::State);

    #[inline(always)]
    fn state_count(self) -> usize {
        let (first, second) = self;
        first.state_count().checked_mul(second.state_count()).expect(TOO_MANY)
    }

    #[inline(always)]
    fn index(self, (a, b): Self::State) -> Option<usize> {
        let (first, second) = self;
        Some(first.index(a)? * second.clone().state_count() + second.index(b)?)
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Self::State {
        let (first, second) = self;
        let cols = second.clone().state_count();
        // The `min` matters only if `second` is a range of all 2⁶⁴ integers. `cols` is then one too
        // few, so the last index would give row 1, where `first` has only row 0.
        let row = (index / cols).min(first.clone().state_count() - 1);
        (first.state_at(row), second.state_at(index - row * cols))
    }

    fn state_text((a, b): Self::State) -> String {
        format!("({}, {})", A::state_text(a), B::state_text(b))
    }
}

impl<A: Space, B: Space, C: Space> Space for (A, B, C) {
    type State = (A::State, B::State, C::State);

    #[inline(always)]
    fn state_count(self) -> usize {
        pair_from_3(self).state_count()
    }

    #[inline(always)]
    fn index(self, state: Self::State) -> Option<usize> {
        pair_from_3(self).index(pair_from_3(state))
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b), c) = pair_from_3(self).state_at(index);
        (a, b, c)
    }

    fn state_text((a, b, c): Self::State) -> String {
        let parts = [A::state_text(a), B::state_text(b), C::state_text(c)];
        format!("({})", parts.join(", "))
    }
}

#[inline(always)]
fn pair_from_3<A, B, C>((a, b, c): (A, B, C)) -> ((A, B), C) {
    ((a, b), c)
}

impl<A: Space, B: Space, C: Space, D: Space> Space for (A, B, C, D) {
    type State = (A::State, B::State, C::State, D::State);

    #[inline(always)]
    fn state_count(self) -> usize {
        pair_from_4(self).state_count()
    }

    #[inline(always)]
    fn index(self, state: Self::State) -> Option<usize> {
        pair_from_4(self).index(pair_from_4(state))
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b), (c, d)) = pair_from_4(self).state_at(index);
        (a, b, c, d)
    }

    fn state_text((a, b, c, d): Self::State) -> String {
        let parts = [A::state_text(a), B::state_text(b), C::state_text(c), D::state_text(d)];
        format!("({})", parts.join(", "))
    }
}

#[inline(always)]
fn pair_from_4<A, B, C, D>((a, b, c, d): (A, B, C, D)) -> ((A, B), (C, D)) {
    ((a, b), (c, d))
}

impl<A: Space, B: Space, C: Space, D: Space, E: Space> Space for (A, B, C, D, E) {
    type State = (A::State, B::State, C::State, D::State, E::State);

    #[inline(always)]
    fn state_count(self) -> usize {
        pair_from_5(self).state_count()
    }

    #[inline(always)]
    fn index(self, state: Self::State) -> Option<usize> {
        pair_from_5(self).index(pair_from_5(state))
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b, c), (d, e)) = pair_from_5(self).state_at(index);
        (a, b, c, d, e)
    }

    fn state_text((a, b, c, d, e): Self::State) -> String {
        let parts = [
            A::state_text(a),
            B::state_text(b),
            C::state_text(c),
            D::state_text(d),
            E::state_text(e),
        ];
        format!("({})", parts.join(", "))
    }
}

#[inline(always)]
fn pair_from_5<A, B, C, D, E>((a, b, c, d, e): (A, B, C, D, E)) -> ((A, B, C), (D, E)) {
    ((a, b, c), (d, e))
}

impl<A: Space, B: Space, C: Space, D: Space, E: Space, F: Space> Space for (A, B, C, D, E, F) {
    type State = (A::State, B::State, C::State, D::State, E::State, F::State);

    #[inline(always)]
    fn state_count(self) -> usize {
        pair_from_6(self).state_count()
    }

    #[inline(always)]
    fn index(self, state: Self::State) -> Option<usize> {
        pair_from_6(self).index(pair_from_6(state))
    }

    #[inline(always)]
    fn state_at(self, index: usize) -> Self::State {
        let ((a, b, c), (d, e, f)) = pair_from_6(self).state_at(index);
        (a, b, c, d, e, f)
    }

    fn state_text((a, b, c, d, e, f): Self::State) -> String {
        let parts = [
            A::state_text(a),
            B::state_text(b),
            C::state_text(c),
            D::state_text(d),
            E::state_text(e),
            F::state_text(f),
        ];
        format!("({})", parts.join(", "))
    }
}

#[inline(always)]
fn pair_from_6<A, B, C, D, E, F>((a, b, c, d, e, f): (A, B, C, D, E, F)) -> ((A, B, C), (D, E, F)) {
    ((a, b, c), (d, e, f))
}
