//! Searches over states that have no [`Space`](crate::Space), such as strings.
//!
//! An [`Interner`] numbers each state when it first appears, and the usual search runs over those
//! numbers. The types here turn numbers into states for the user's closures, and back.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::hash::Hash;
use std::ops::Index;
use std::rc::Rc;

use super::distances::UNREACHED;
use super::interner::Interner;
use super::{bfs, dijkstra, Frontier, Search, Steps, WeightedSteps};

/// The space `0..usize::MAX`, which holds every number that the interner can give.
const ALL_NUMBERS: usize = usize::MAX;

/// Like [`bfs()`], for any states that can be the keys of a `HashMap`, such as strings, whole boards
/// or far-apart coordinates. It needs no space.
///
/// ```
/// # use gridkit::bfs_hashed;
/// let search = bfs_hashed([String::from("abc")], |word, _, next| {
///     next.push(word.chars().rev().collect());
///     next.push(format!("{}{}", &word[1..], &word[..1]));
/// });
/// assert_eq!(search.distance_to(|word| word == "acb"), Some(2));
/// ```
///
/// # Cost
///
/// Each push hashes its state once, with random keys. Where the states fit a
/// [`Space`](crate::Space), [`bfs()`] is faster.
///
/// The search keeps each state that it reaches, and 20 to 56 more bytes for each, the most just
/// after its tables have doubled. With `distances` or `path_to`, the most is about 64 more bytes.
pub fn bfs_hashed<T: Clone + Eq + Hash, F: FnMut(T, u64, &mut HashedSteps<T, Steps<usize>>)>(
    sources: impl IntoIterator<Item = T>,
    successors: F,
) -> HashedSearch<T, Steps<usize>, F> {
    let mut interner = Interner::new();
    // Only the queue of this search is wanted, so it has no sources and no moves.
    let mut next = bfs(ALL_NUMBERS, None, |_, _, _| {}).next;
    for source in sources {
        next.push_in_order(interner.number(source));
    }
    HashedSearch { interner: Rc::new(interner.into()), next, successors }
}

/// Like [`dijkstra()`], for the states of [`bfs_hashed`].
///
/// ```
/// # use gridkit::dijkstra_hashed;
/// let search = dijkstra_hashed([1_i64], |number, _, next| {
///     next.push(number * 1000, 5);
///     next.push(number - 1, 1);
/// });
/// assert_eq!(search.distance_to(|number| number == 999_000), Some(11));
/// ```
///
/// # Cost
///
/// The cost is that of [`bfs_hashed`], but the queue takes more memory. With `distances`, and half
/// of the states queued at once, the search keeps up to about 85 more bytes for each state.
pub fn dijkstra_hashed<T, F>(
    sources: impl IntoIterator<Item = T>,
    successors: F,
) -> HashedSearch<T, WeightedSteps<usize>, F>
where
    T: Clone + Eq + Hash,
    F: FnMut(T, u64, &mut HashedSteps<T, WeightedSteps<usize>>),
{
    let mut interner = Interner::new();
    // Only the queue of this search is wanted, so it has no sources and no moves.
    let mut next = dijkstra(ALL_NUMBERS, None, |_, _, _| {}).next;
    for source in sources {
        next.push_in_order(interner.number(source), 0);
    }
    HashedSearch { interner: Rc::new(interner.into()), next, successors }
}

/// The `next` of [`bfs_hashed`] or [`dijkstra_hashed`], to which the closure pushes the successors
/// of a state.
pub struct HashedSteps<'a, T, Next> {
    interner: &'a mut Interner<T>,
    next: &'a mut Next,
}

/// A `T`, or a reference to one. With `Borrow` instead, a `T` that is already owned would be cloned.
pub trait IntoOwned<T> {
    fn owned(self) -> T;
}

impl<T> IntoOwned<T> for T {
    fn owned(self) -> T {
        self
    }
}

impl<T: Clone> IntoOwned<T> for &T {
    fn owned(self) -> T {
        self.clone()
    }
}

impl<T: Eq + Hash> HashedSteps<'_, T, Steps<usize>> {
    /// Offers a state that is one step further. A state that was reached before is ignored.
    #[inline]
    pub fn push(&mut self, state: T) {
        self.next.push_in_order(self.interner.number(state));
    }

    /// Pushes each of `states`, which may be references.
    pub fn extend(&mut self, states: impl IntoIterator<Item = impl IntoOwned<T>>) {
        for state in states {
            self.push(state.owned());
        }
    }
}

impl<T: Eq + Hash> HashedSteps<'_, T, WeightedSteps<usize>> {
    /// Offers a state that is `cost` further. The offer is ignored unless it is the shortest way to
    /// that state so far.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: T, cost: u64) {
        self.next.push_in_order(self.interner.number(state), cost);
    }

    /// Pushes each pair of a state and its cost. The pairs may be references.
    #[track_caller]
    pub fn extend(&mut self, steps: impl IntoIterator<Item = impl IntoOwned<(T, u64)>>) {
        for step in steps {
            let (state, cost) = step.owned();
            self.push(state, cost);
        }
    }
}

/// A search that has yet to run, from [`bfs_hashed`] or [`dijkstra_hashed`]. It has the methods of
/// a [`Search`].
#[must_use = "a search does nothing until one of its methods is called"]
pub struct HashedSearch<T, Next, F> {
    /// The interner is shared, as the closure for successors and the one for goals both need it.
    interner: Rc<RefCell<Interner<T>>>,
    next: Next,
    successors: F,
}

fn state_of<T: Clone>(interner: &RefCell<Interner<T>>, number: usize) -> T {
    interner.borrow().states[number].clone()
}

impl<T, Next, F> HashedSearch<T, Next, F>
where
    T: Clone + Eq + Hash,
    Next: Frontier<Space = usize>,
    F: FnMut(T, u64, &mut HashedSteps<T, Next>),
{
    /// The same search, over the numbers of the states.
    fn numbered(self) -> Search<Next, impl FnMut(usize, u64, &mut Next)> {
        let Self { interner, next, mut successors } = self;
        let successors = move |number, distance, next: &mut Next| {
            let state = state_of(&interner, number);
            let interner = &mut interner.borrow_mut();
            successors(state, distance, &mut HashedSteps { interner, next });
        };
        Search { next, successors }
    }

    /// Each state in reach and its distance, nearest first.
    pub fn states(self) -> impl Iterator<Item = (T, u64)> {
        let interner = self.interner.clone();
        self.numbered()
            .states()
            .map(move |(number, distance)| (state_of(&interner, number), distance))
    }

    /// The distance to the nearest goal, if one is in reach. The search stops there.
    pub fn distance_to(self, mut is_goal: impl FnMut(T) -> bool) -> Option<u64> {
        let interner = self.interner.clone();
        self.numbered().distance_to(|number| is_goal(state_of(&interner, number)))
    }

    /// A shortest path from a source to the nearest goal, including both ends. Each state comes
    /// with its distance. The search stops at that goal.
    pub fn path_to(self, mut is_goal: impl FnMut(T) -> bool) -> Option<Vec<(T, u64)>> {
        let interner = self.interner.clone();
        let path = self.numbered().path_to(|number| is_goal(state_of(&interner, number)))?;
        let with_state = |(number, distance)| (state_of(&interner, number), distance);
        Some(path.into_iter().map(with_state).collect())
    }

    /// The distance to every state, as `distances[&state]`. The states in reach must be finite.
    pub fn distances(self) -> HashedDistances<T> {
        let interner = self.interner.clone();
        let mut by_number = Vec::new();
        for (number, distance) in self.numbered().states() {
            if by_number.len() <= number {
                by_number.resize(number + 1, UNREACHED);
            }
            by_number[number] = distance;
        }
        HashedDistances { interner: interner.replace(Interner::new()), by_number }
    }
}

/// The distances that [`HashedSearch::distances`] found.
///
/// `distances[&state]` is the least distance from any source, or `u64::MAX` if the state is not in
/// reach. So take the terms of a sum from [`get`](Self::get) or [`iter`](Self::iter). The `&` is
/// optional.
#[derive(Clone, Debug)]
pub struct HashedDistances<T> {
    interner: Interner<T>,
    by_number: Vec<u64>,
}

impl<T: Eq + Hash> HashedDistances<T> {
    /// The least distance from any source, if `state` is in reach.
    pub fn get(&self, state: impl Borrow<T>) -> Option<u64> {
        Some(self[state]).filter(|&distance| distance != UNREACHED)
    }

    /// A clone of each state that is in reach, with its distance, in the order in which the states
    /// were first pushed.
    pub fn iter(&self) -> impl Iterator<Item = (T, u64)> + '_
    where
        T: Clone,
    {
        let all = self.interner.states.iter().zip(&self.by_number);
        let reached = all.filter(|&(_, &distance)| distance != UNREACHED);
        reached.map(|(state, &distance)| (state.clone(), distance))
    }
}

impl<T: Eq + Hash, Key: Borrow<T>> Index<Key> for HashedDistances<T> {
    type Output = u64;

    fn index(&self, state: Key) -> &u64 {
        let number = self.interner.find(state.borrow());
        number.and_then(|number| self.by_number.get(number)).unwrap_or(&UNREACHED)
    }
}
