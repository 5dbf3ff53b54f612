//! The picture is a certificate: the solver confirms each kind of cell in it.

use itertools::Itertools;
use support::{case::Case, explain::explain, generate::GENERATOR};

#[test]
fn the_marked_cells_number_the_answer() {
    let mut kinds_seen = String::new();
    for index in 0..300 {
        let case = GENERATOR.case(1, index, 400);
        let text = explain(&case).plain();
        let heading = case.walls.size().cols.to_string().len();
        let lines = text.split("\n\n").next().unwrap().lines().skip(heading);
        let picture = &lines.map(|line| &line[4..]).join("\n");
        let count = |marks: &str| picture.chars().filter(|&mark| marks.contains(mark)).count();

        let rows: Vec<&[u8]> = picture.lines().map(str::as_bytes).collect();
        for pos in case.walls.size().positions() {
            assert_eq!(rows[pos.row][pos.col] == b'#', case.walls[pos]);
            assert_eq!(rows[pos.row][pos.col] == b'S', pos == case.start);
        }
        // Lifting a budget wins back just the cells that were lost to it.
        for (lefts, rights, marks) in [
            (case.lefts, case.rights, "So"),
            (u64::MAX, case.rights, "So<"),
            (case.lefts, u64::MAX, "So>"),
            (u64::MAX, u64::MAX, "So<>x"),
        ] {
            let answer =
                devkit::answer_of(sangnamja::solve, &Case { lefts, rights, ..case.clone() });
            assert_eq!(count(marks).to_string(), answer, "{marks}\n{text}");
        }
        let summary = text.lines().rev().map(|line| line.rsplit(' ').next().unwrap());
        for (listed, marks) in summary.zip(["#", ".", "x", ">", "<", "So"]) {
            assert_eq!(listed, count(marks).to_string(), "{marks}\n{text}");
        }
        kinds_seen += picture;
    }
    assert!("So<>x.#".chars().all(|mark| kinds_seen.contains(mark)));
}

#[test]
fn retreats_are_shown_under_numbered_columns() {
    let text = "3 11\n2 10\n20000000000\n11111111110\n01000000000\n";
    let case = Case::read(&mut gridkit::Scanner::new(text.as_bytes())).unwrap();
    let text = explain(&case).plain();
    let pictures = text.split("\n\n").filter(|part| part.starts_with("    ")).collect_vec();
    let fates = ["             11", "    12345678901", "  1 Soooooooooo", "  2 ##########o"];
    assert_eq!(pictures[0], fates.join("\n") + "\n  3 .#<<<<<<ooo");
    let retreats = ["  1 S0000000000", "  2 ##########0", "  3 .#876543210", "max 22222222210"];
    assert_eq!(pictures[1].lines().skip(2).collect_vec(), retreats);
}
