//! Checks the explanation's pictures against the input and against the solver.

use itertools::Itertools;
use support::{case::Case, explain::explain, generate::GENERATOR};

/// A random case, with its explanation.
struct Explained {
    case: Case,
    text: String,
    /// The first picture, without the numbers of its rows and columns.
    picture: String,
}

impl Explained {
    /// How many cells of the picture have one of `marks`.
    fn count(&self, marks: &str) -> String {
        self.picture.chars().filter(|&mark| marks.contains(mark)).count().to_string()
    }
}

fn explained_cases() -> impl Iterator<Item = Explained> {
    (0..300).map(|index| {
        let case = GENERATOR.case(1, index, 400);
        let text = explain(&case).plain();
        let heading_rows = case.walls.size().cols.to_string().len();
        let rows = text.split("\n\n").next().unwrap().lines().skip(heading_rows);
        let picture = rows.map(|row| &row["max ".len()..]).join("\n");
        Explained { case, text, picture }
    })
}

#[test]
fn the_picture_shows_the_walls_and_the_start() {
    for Explained { case, picture, .. } in explained_cases() {
        let rows: Vec<&[u8]> = picture.lines().map(str::as_bytes).collect();
        for pos in case.walls.size().positions() {
            assert_eq!(rows[pos.row][pos.col] == b'#', case.walls[pos]);
            assert_eq!(rows[pos.row][pos.col] == b'S', pos == case.start);
        }
    }
}

#[test]
fn lifting_a_budget_wins_back_just_the_cells_marked_as_lost_to_it() {
    let mut all_pictures = String::new();
    for explained in explained_cases() {
        let case = &explained.case;
        for (lefts, rights, marks) in [
            (case.lefts, case.rights, "So"),
            (u64::MAX, case.rights, "So<"),
            (case.lefts, u64::MAX, "So>"),
            (u64::MAX, u64::MAX, "So<>x"),
        ] {
            let lifted = Case { lefts, rights, ..case.clone() };
            let answer = devkit::answer_of(sangnamja::solve, &lifted);
            assert_eq!(explained.count(marks), answer, "{marks}\n{}", explained.text);
        }
        all_pictures += &explained.picture;
    }
    assert!("So<>x.#".chars().all(|mark| all_pictures.contains(mark)));
}

#[test]
fn the_summary_counts_the_marks_of_the_picture() {
    for explained in explained_cases() {
        let from_the_last = explained.text.lines().rev();
        let counts = from_the_last.map(|line| line.rsplit(' ').next().unwrap());
        for (listed, marks) in counts.zip(["#", ".", "x", ">", "<", "So"]) {
            assert_eq!(listed, explained.count(marks), "{marks}\n{}", explained.text);
        }
    }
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
