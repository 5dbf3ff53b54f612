//! Plays a season at random. After each step, a letter must give the problem of the contest at
//! hand, or a refusal, and never another problem.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use fastrand::Rng;
use serde_json::Value;

use super::{answer_to, ask, assert_means, page_with};
use crate::listen::{names_after_click, project, read};
use crate::new::libraries;
use crate::scratch::Scratch;

const STEPS: usize = 70;
const LETTERS: [&str; 3] = ["A", "C1", "C2"];

/// The address of each contest's problems, without the letter. Several would get one short name.
const CONTESTS: [&str; 6] = [
    "https://codeforces.com/contest/7/problem/",
    "https://codeforces.com/contest/9/problem/",
    "https://cup.test/2023/round-1/problems/",
    "https://cup.test/2024/round-1/problems/",
    "https://east.judge.test/contest/5/problem/",
    "https://west.judge.test/contest/5/problem/",
];

/// A problem on a judge. Both fields are indices, into `CONTESTS` and into `LETTERS`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Task {
    contest: usize,
    letter: usize,
}

impl Task {
    fn title(self) -> String {
        format!("{}. Towers", LETTERS[self.letter])
    }

    fn url(self) -> String {
        format!("{}{}", CONTESTS[self.contest], LETTERS[self.letter])
    }

    /// The answer of the task's sample, which no other task has.
    fn answer(self) -> u32 {
        (self.contest * LETTERS.len() + self.letter) as u32
    }

    fn page(self) -> Value {
        page_with(&self.title(), &self.url(), &[self.answer()])
    }
}

/// A task that the project has a problem for.
#[derive(Clone)]
struct Made {
    task: Task,
    name: String,
}

/// A project, and what the test knows of it without asking xtask.
struct Season {
    scratch: Scratch,
    /// The path of a problem's source, with `NAME` for its name.
    source_pattern: &'static str,
    rng: Rng,
    made: Vec<Made>,
    /// There is none while the target folder is clean.
    at_hand: Option<Made>,
    /// Each step so far, for the message of a failure.
    log: Vec<String>,
}

impl Season {
    fn play(scratch: Scratch, source_pattern: &'static str, seed: u64) {
        let mut season = Self {
            scratch,
            source_pattern,
            rng: Rng::with_seed(seed),
            made: Vec::new(),
            at_hand: None,
            log: Vec::new(),
        };

        let mut answered = 0;
        season.click();
        for _ in 0..STEPS {
            season.take_a_step();
            answered += usize::from(season.try_a_letter());
        }
        assert!(0 < answered && answered < STEPS, "the season should have answers and refusals");

        for Made { task, name } in &season.made {
            let answer = read(&season.scratch, &format!("testdata/{name}/sample-1.out"));
            assert_eq!(answer, format!("{}\n", task.answer()), "{:#?}", season.log);
        }
    }

    fn take_a_step(&mut self) {
        let Made { task, name } = self.any_problem();
        let other = self.any_problem();
        let source = fs::read_to_string(self.source(&name)).unwrap();
        match self.rng.usize(0..16) {
            0..=5 => self.click(),
            6..=7 => self.write(&name, source + "\n", "edit"),
            8..=9 => self.write(&other.name, source, &format!("copy {name} to")),
            10..=11 => {
                let link = format!("// {}\n// {}\n", other.task.title(), other.task.url());
                self.write(&name, link + &source, &format!("cite {} in", other.name));
            }
            12 => self.format(),
            13..=14 => {
                self.log.push(format!("name {name}"));
                assert_means(ask(&self.scratch, &name), &name);
                self.at_hand = Some(Made { task, name });
            }
            _ => {
                self.log.push("clean".into());
                let _ = fs::remove_dir_all(self.scratch.path("target"));
                self.at_hand = None;
            }
        }
    }

    /// Clicks a page. It must make a problem the first time, and find that problem afterwards.
    fn click(&mut self) {
        let task = Task {
            contest: self.rng.usize(..CONTESTS.len()),
            letter: self.rng.usize(..LETTERS.len()),
        };
        let name = names_after_click(&self.scratch, &[task.page()]).remove(0);
        self.log.push(format!("click {}, which is {name}", task.url()));
        self.at_hand = Some(Made { task, name: name.clone() });

        match self.made.iter().find(|made| made.task == task || made.name == name) {
            Some(made) => assert_eq!((made.task, &made.name), (task, &name), "{:#?}", self.log),
            None => self.made.push(Made { task, name }),
        }
    }

    /// Writes each source again, in no particular order, as a formatter does.
    fn format(&mut self) {
        let mut problems = self.made.clone();
        self.rng.shuffle(&mut problems);
        for Made { name, .. } in problems {
            let source = fs::read_to_string(self.source(&name)).unwrap();
            self.write(&name, source.trim_end().to_owned() + "\n", "format");
        }
    }

    fn write(&mut self, name: &str, source: String, step: &str) {
        self.log.push(format!("{step} {name}"));
        fs::write(self.source(name), source).unwrap();
    }

    /// Asks for a letter, and checks the result. Returns whether it was a problem and no refusal.
    fn try_a_letter(&mut self) -> bool {
        let letter = self.rng.usize(..LETTERS.len());
        let answer = answer_to(&mut ask(&self.scratch, LETTERS[letter]));
        self.log.push(format!("ask for {}: {answer:?}", LETTERS[letter]));

        let meant = self.meaning_of(letter);
        match &answer {
            Ok(name) => assert_eq!(Some(name), meant.map(|made| &made.name), "{:#?}", self.log),
            Err(_) => assert!(meant.is_none_or(|made| self.may_refuse(made)), "{:#?}", self.log),
        }
        answer.is_ok()
    }

    /// The one problem that the `letter` may give, or `None` if it must be refused.
    fn meaning_of(&self, letter: usize) -> Option<&Made> {
        let fitting: Vec<_> = self.made.iter().filter(|made| made.task.letter == letter).collect();
        let meant = match (&self.at_hand, &fitting[..]) {
            (Some(at_hand), _) => {
                fitting.iter().find(|made| made.task.contest == at_hand.task.contest)?
            }
            (None, [only]) => only,
            (None, _) => return None,
        };
        let is_latest = fitting.iter().all(|other| self.edited(other) <= self.edited(meant));
        is_latest.then_some(meant)
    }

    /// Where copies have replaced all headings of a contest, its next problem may have got another
    /// name for the contest. Only then may a letter be refused although its meaning is clear.
    fn may_refuse(&self, meant: &Made) -> bool {
        let contest_name = |made: &Made| made.name.rsplit_once('-').unwrap().0.to_owned();
        self.at_hand.as_ref().is_some_and(|at_hand| contest_name(at_hand) != contest_name(meant))
    }

    fn any_problem(&mut self) -> Made {
        self.rng.choice(&self.made).unwrap().clone()
    }

    fn source(&self, name: &str) -> PathBuf {
        self.scratch.path(&self.source_pattern.replace("NAME", name))
    }

    fn edited(&self, problem: &Made) -> SystemTime {
        self.source(&problem.name).metadata().unwrap().modified().unwrap()
    }
}

#[test]
fn a_season_in_one_package() {
    Season::play(project(), "src/bin/NAME.rs", 1);
}

#[test]
fn a_season_with_a_crate_for_each_problem() {
    Season::play(libraries(), "crates/NAME/src/lib.rs", 2);
}
