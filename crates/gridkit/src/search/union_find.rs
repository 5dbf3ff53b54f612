//! Disjoint sets of states, as a forest with union by size and path halving.

use super::space::{index_in, Space};

/// Disjoint sets of the states of a [`Space`], for regions that grow and for Kruskal's algorithm.
///
/// ```
/// # use gridkit::{Pos, Size, UnionFind};
/// let mut lakes = UnionFind::new(Size::new(2, 2));
/// let left = Pos::new(0, 0);
/// let right = Pos::new(0, 1);
/// lakes.union(left, right);
///
/// assert!(lakes.same(right, left));
/// assert_eq!(lakes.size(left), 2);
/// assert_eq!(lakes.count(), 3);
/// ```
///
/// # Panics
///
/// On a state that is outside the space.
///
/// # Cost
///
/// It takes 4 bytes for each state of the space. A call takes nearly constant time on average.
#[doc(alias("dsu", "disjoint_sets"))]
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
        let count = space.clone().state_count();
        assert!(count <= i32::MAX as usize, "{} states are too many for a UnionFind", count);
        Self { space, parents: vec![-1; count], count }
    }

    /// The state that represents the set of `state`. It is the same for all states of that set, and
    /// changes only when the set is joined to another.
    ///
    /// ```
    /// # use gridkit::UnionFind;
    /// let mut clans = UnionFind::new(1..=5);
    /// clans.union(2, 5);
    /// assert_eq!(clans.find(2), clans.find(5));
    /// assert_eq!((1..=5).filter(|&person| clans.find(person) == person).count(), 4);
    /// ```
    #[inline]
    #[track_caller]
    pub fn find(&mut self, state: S::State) -> S::State {
        let root = self.root(state);
        self.space.clone().state_at(root)
    }

    /// The index of the root of the tree that holds `state`.
    #[inline]
    #[track_caller]
    fn root(&mut self, state: S::State) -> usize {
        let mut index = index_in(&self.space, state);
        // Each state on the way is moved up to its grandparent, which halves the path.
        while self.parents[index] >= 0 {
            let parent = self.parents[index] as usize;
            let grandparent = self.parents[parent];
            if grandparent < 0 {
                return parent;
            }
            self.parents[index] = grandparent;
            index = grandparent as usize;
        }
        index
    }

    /// Joins the sets of `a` and `b`. The result is `false` if they were one set already.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: S::State, b: S::State) -> bool {
        let mut large = self.root(a);
        let mut small = self.root(b);
        if large == small {
            return false;
        }

        // The sizes are negated, so the larger set has the smaller entry.
        if self.parents[large] > self.parents[small] {
            std::mem::swap(&mut large, &mut small);
        }
        self.parents[large] += self.parents[small];
        self.parents[small] = large as i32;
        self.count -= 1;
        true
    }

    /// Whether `a` and `b` are in one set.
    #[inline]
    #[track_caller]
    pub fn same(&mut self, a: S::State, b: S::State) -> bool {
        self.root(a) == self.root(b)
    }

    /// The number of states in the set of `state`.
    #[inline]
    #[track_caller]
    pub fn size(&mut self, state: S::State) -> usize {
        let root = self.root(state);
        -self.parents[root] as usize
    }

    /// The number of sets.
    pub fn count(&self) -> usize {
        self.count
    }
}
