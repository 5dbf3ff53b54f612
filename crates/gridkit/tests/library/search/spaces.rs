//! The spaces at their ends, and what happens to a state outside them.

use gridkit::{bfs, dijkstra, Pos, Size, UnionFind};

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
