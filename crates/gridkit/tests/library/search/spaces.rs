//! The spaces at their ends, and what happens to a state outside them.

use std::fmt::Debug;

use gridkit::{bfs, dijkstra, Dir, Pos, Size, Space, UnionFind};

/// Checks that the space has `count` states, that it numbers them in the order in which they sort,
/// and that an index and its state give each other.
#[track_caller]
fn assert_numbers_its_states<S: Space>(space: S, count: usize)
where
    S::State: Debug + Ord,
{
    assert_eq!(space.clone().state_count(), count);
    let states = Vec::from_iter((0..count).map(|index| space.clone().state_at(index)));
    assert!(states.windows(2).all(|pair| pair[0] < pair[1]), "{states:?}");
    for (index, state) in states.into_iter().enumerate() {
        assert_eq!(space.clone().index(state), Some(index));
    }
}

#[test]
fn each_kind_of_space_numbers_its_states() {
    assert_numbers_its_states(7, 7);
    assert_numbers_its_states(-3..2_i8, 5);
    assert_numbers_its_states(250..=255_u8, 6);
    assert_numbers_its_states(Size::new(2, 3), 6);
    assert_numbers_its_states(Dir::ALL, 4);
}

#[test]
fn tuples_of_up_to_six_spaces_number_their_states() {
    let size = Size::new(2, 3);
    assert_numbers_its_states((size, 5), 30);
    assert_numbers_its_states((size, 5, Dir::ALL), 120);
    assert_numbers_its_states((size, 5, Dir::ALL, -1..=1), 360);
    assert_numbers_its_states((size, 5, Dir::ALL, -1..=1, 2), 720);
    assert_numbers_its_states((size, 5, Dir::ALL, -1..=1, 2, 1..8_u8), 5040);
}

#[test]
#[should_panic(expected = "the state (0, 1, 2, 3, 4, 9) is outside its space")]
fn a_long_state_is_named_as_it_was_written() {
    UnionFind::new((5, 5, 5, 5, 5, 5)).find((0, 1, 2, 3, 4, 9));
}

#[test]
fn a_range_keeps_its_own_count_beside_the_trait() {
    assert_eq!((1..4).count(), 3);
}

#[test]
fn a_state_outside_the_space_has_no_distance() {
    let start = (Pos::new(0, 0), 1);
    let distances = bfs((Size::new(2, 2), 1..=3_i128), [start], |_, _, _| {}).distances();
    assert_eq!(distances.get(start), Some(0));
    assert_eq!(distances.get((Pos::new(0, 0) + Dir::Up, 1)), None);
    assert_eq!(distances.get((Pos::new(0, 0), 0)), None);
    assert_eq!(distances.get((Pos::new(0, 0), i128::MIN)), None);
}

#[test]
fn the_largest_signed_range_maps_its_indices_back() {
    let states = [0, 1 << 63, usize::MAX].map(|index| (i64::MIN..=i64::MAX).state_at(index));
    assert_eq!(states, [i64::MIN, 0, i64::MAX]);
}

#[test]
fn the_last_state_of_the_largest_space_is_listed() {
    let last = (0, u64::MAX);
    let search = bfs((1, 0..=u64::MAX), [last], |_, _, _| {});
    assert!(search.distances().iter().eq([(last, 0)]));
}

#[test]
fn a_range_may_hold_every_byte() {
    let search = bfs(0..=255_u8, [0], |byte, _, next| next.push(byte.wrapping_sub(1)));
    let distances = search.distances();
    assert_eq!(distances[255], 1);
    assert_eq!(distances[1], 255);
}

#[test]
fn a_range_may_hold_every_signed_integer() {
    let search = dijkstra(i64::MIN..=i64::MAX, [0], |number, _, next| {
        next.push(if number == 0 { i64::MAX } else { i64::MIN }, 2);
    });
    assert!(search.states().eq([(0, 0), (i64::MAX, 2), (i64::MIN, 4)]));
}

#[test]
fn a_range_may_hold_every_unsigned_integer() {
    let distances = bfs(0..=u64::MAX, [0], |number, _, next| next.push(!number)).distances();
    assert_eq!([0, u64::MAX, 1].map(|number| distances.get(number)), [Some(0), Some(1), None]);
}

#[test]
fn an_empty_range_has_no_states() {
    let (start, end) = (3, -3);
    assert_eq!(UnionFind::new(start..end).count(), 0);
    assert_eq!(UnionFind::new((9, start..=end)).count(), 0);
    assert_eq!(bfs(start..start, None, |_, _, _| {}).states().count(), 0);
}

#[test]
fn a_pair_of_signed_ranges_keeps_its_states_apart() {
    let mut sets = UnionFind::new((-128..=127_i8, -3..3));
    assert!(sets.union((-128, -3), (127, 2)));
    assert!(!sets.same((-128, -3), (127, 1)));
    assert_eq!(sets.count(), 256 * 6 - 1);
}

#[test]
#[should_panic(expected = "the state (0, -3) is outside its space")]
fn a_state_below_its_range_is_named() {
    bfs((1, -2..2), [(0, 0)], |(_, number), _, next| next.push((0, number - 1))).distances();
}

#[test]
#[should_panic(expected = "outside its space")]
fn a_state_out_of_range_is_not_taken_for_another() {
    let space = (Size::new(2, 2), 2);
    bfs(space, [(Pos::new(0, 0), 0)], |(pos, _), _, next| next.push((pos, 2))).distances();
}

#[test]
#[should_panic(expected = "too many states")]
fn a_space_whose_count_overflows_is_refused() {
    bfs((1 << 40, 1 << 40), [(0, 0)], |_, _, _| {}).distances();
}
