//! `UnionFind`, against a label for each cell.

use fastrand::Rng;
use gridkit::{Grid, Pos, UnionFind};

use super::sizes;

#[test]
fn the_sets_are_those_of_relabelling_every_cell() {
    let mut rng = Rng::with_seed(7);
    for size in sizes().filter(|size| (1..400).contains(&size.area())) {
        let mut random_pos = || Pos::new(rng.usize(..size.rows), rng.usize(..size.cols));
        let mut sets = UnionFind::new(size);
        // The label of a set is one of its cells.
        let mut labels = Grid::from_fn(size, |pos| pos);
        for _ in 0..size.area() {
            let first = random_pos();
            let second = random_pos();
            let kept = labels[first];
            let gone = labels[second];
            assert_eq!(sets.union(first, second), kept != gone);
            labels = labels.map(|&label| if label == gone { kept } else { label });

            let pos = random_pos();
            assert_eq!(sets.same(first, pos), labels[pos] == kept);
            assert_eq!(sets.size(pos), labels.find_all(labels[pos]).count());
            assert_eq!(sets.count(), labels.cells().filter(|&(pos, &label)| pos == label).count());
            assert_eq!(labels[sets.find(pos)], labels[pos]);
            assert_eq!(sets.find(pos), sets.find(labels[pos]));
        }
    }
}

#[test]
fn a_representative_is_a_state_and_not_an_index() {
    let mut sets = UnionFind::new(10..=14);
    sets.union(11, 14);
    assert_eq!(sets.find(12), 12);

    let representative = sets.find(14);
    assert!([11, 14].contains(&representative));
    assert_eq!(sets.size(representative), 2);
}

#[test]
#[should_panic(expected = "2147483648 states are too many")]
fn a_huge_space_is_refused() {
    UnionFind::new(1 << 31);
}
