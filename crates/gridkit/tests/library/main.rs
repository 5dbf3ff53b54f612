//! The tests of gridkit as a library, and of its examples. They form one program, as each further
//! program takes time to build.

#[cfg(not(feature = "lean"))]
mod examples;
mod grids;
mod output;
#[cfg(not(feature = "lean"))]
mod plain;
#[cfg(not(feature = "lean"))]
mod readers_agree;
#[cfg(not(feature = "lean"))]
mod scanner;
mod search;
mod valid_input;
#[cfg(not(feature = "lean"))]
mod values;
