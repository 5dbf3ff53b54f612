//! The four directions.

use std::ops::{Add, Sub};

use crate::pos::{Offset, Pos, SIDES};

/// A direction on a board. `dir as usize` is its index in [`Dir::ALL`], and directions sort in that
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Toward row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
}

impl Dir {
    /// Clockwise from `Up`, as in the letters `URDL`.
    pub const ALL: [Dir; 4] = [Dir::Up, Dir::Right, Dir::Down, Dir::Left];

    /// The direction after that many quarter turns clockwise.
    ///
    /// ```
    /// # use gridkit::Dir;
    /// assert_eq!(Dir::Up.turned(1), Dir::Right);
    /// assert_eq!(Dir::Up.turned(7), Dir::Left);
    /// ```
    #[must_use]
    #[inline]
    pub const fn turned(self, quarters: usize) -> Dir {
        // This compiles to a mask, where indexing `ALL` would be a load.
        match (self as usize).wrapping_add(quarters) % 4 {
            0 => Dir::Up,
            1 => Dir::Right,
            2 => Dir::Down,
            _ => Dir::Left,
        }
    }

    /// The direction after a quarter turn anticlockwise.
    #[must_use]
    #[inline]
    pub const fn left(self) -> Dir {
        self.turned(3)
    }

    /// The direction after a quarter turn clockwise.
    #[must_use]
    #[inline]
    pub const fn right(self) -> Dir {
        self.turned(1)
    }

    /// The direction after turning about.
    #[doc(alias = "opposite")]
    #[must_use]
    pub const fn reversed(self) -> Dir {
        self.turned(2)
    }

    /// The move of one step this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        SIDES[self as usize]
    }

    /// The direction of the one step between two cells, if they share a side.
    pub fn between(from: Pos, to: Pos) -> Option<Dir> {
        Dir::ALL.iter().copied().find(|&dir| from + dir == to)
    }

    /// The direction that `letter` stands for. It may be a `char` or a `u8`, in upper or lower case.
    /// `letters` has the letter of each direction, clockwise from up.
    ///
    /// ```
    /// # use gridkit::Dir;
    /// assert_eq!(Dir::from_letter('w', b"NESW"), Some(Dir::Left));
    /// assert_eq!(Dir::from_letter(b'v', b"^>v<"), Some(Dir::Down));
    /// ```
    pub fn from_letter(letter: impl Into<char>, letters: &[u8; 4]) -> Option<Dir> {
        let letter = letter.into();
        let all = || Dir::ALL.iter().copied();
        // A statement may use both cases of one letter, so an exact match comes first.
        let exact = all().find(|dir| dir.letter(letters) == letter);
        exact.or_else(|| all().find(|dir| dir.letter(letters).eq_ignore_ascii_case(&letter)))
    }

    /// The letter of this direction. `letters` has the letter of each, clockwise from up.
    ///
    /// ```
    /// # use gridkit::Dir;
    /// assert_eq!(Dir::Left.letter(b"^>v<"), '<');
    /// ```
    pub const fn letter(self, letters: &[u8; 4]) -> char {
        letters[self as usize] as char
    }
}

impl From<Dir> for Offset {
    #[inline]
    fn from(dir: Dir) -> Offset {
        dir.offset()
    }
}

impl Add<Dir> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, dir: Dir) -> Pos {
        self + dir.offset()
    }
}

impl Add<&Dir> for Pos {
    type Output = Pos;

    #[inline]
    fn add(self, dir: &Dir) -> Pos {
        self + *dir
    }
}

impl Sub<Dir> for Pos {
    type Output = Pos;

    #[inline]
    fn sub(self, dir: Dir) -> Pos {
        self - dir.offset()
    }
}

impl Sub<&Dir> for Pos {
    type Output = Pos;

    #[inline]
    fn sub(self, dir: &Dir) -> Pos {
        self - *dir
    }
}
