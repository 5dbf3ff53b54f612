//! Disjoint sets of states.

use super::space::{index_in, Space};

/// Disjoint sets of the states of a [`Space`], for regions that grow and for Kruskal's algorithm.
///
/// ```
/// # use gridkit::{Pos, Size, UnionFind};
/// let mut lakes = UnionFind::new(Size::new(2, 2));
/// let (left, right) = (Pos::new(0, 0), Pos::new(0, 1));
/// assert!(lakes.union(left, right) && lakes.same(right, left));
/// assert_eq!((lakes.size(left), lakes.count()), (2, 3));
/// ```
///
/// # Panics
///
/// On a state that is outside the space.
///
/// # Cost
///
/// It takes 4 bytes for each state of the space. A call takes nearly constant time on average.
#[derive(Clone, Debug)]
pub struct UnionFind<S> {
    space: S,
    /// The index of each state's parent. A root has the size of its set instead, negated.
    parents: Vec<i32>,
    count: usize,
}

impl<S: Space> UnionFind<S> {
    /// Each state starts in a set of its own. It panics on a space of 2³¹ states or more.
    #[track_caller]
    pub fn new(space: S) -> Self {
        let count = space.clone().count();
        assert!(count < 1 << 31, "{} states are too many for a UnionFind", count);
        Self { space, parents: vec![-1; count], count }
    }

    /// The representative of the set of `state`, as its [index](Space::index) in the space.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, state: S::State) -> usize {
        let mut at = index_in(&self.space, state);
        // Each state on the way is hung on its grandparent, which halves the path.
        while let parent @ 0.. = self.parents[at] {
            let grandparent = self.parents[parent as usize];
            if grandparent < 0 {
                return parent as usize;
            }
            self.parents[at] = grandparent;
            at = grandparent as usize;
        }
        at
    }

    /// Joins the sets of `a` and `b`, and says whether they were two.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: S::State, b: S::State) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
            self.count -= 1;
        }
        a != b
    }

    /// Whether `a` and `b` are in one set.
    #[inline]
    #[track_caller]
    pub fn same(&mut self, a: S::State, b: S::State) -> bool {
        self.find(a) == self.find(b)
    }

    /// The number of states in the set of `state`.
    #[inline]
    #[track_caller]
    pub fn size(&mut self, state: S::State) -> usize {
        let root = self.find(state);
        -self.parents[root] as usize
    }

    /// The number of sets.
    pub fn count(&self) -> usize {
        self.count
    }
}
