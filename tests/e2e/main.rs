//! End-to-end tests, through the qleap binary.

#[macro_use]
mod harness;

mod accuracy;
mod action;
mod bad_input;
mod builtin_rom;
mod cards;
mod caves;
mod choosing;
mod compatibility;
mod convert;
mod debugger;
mod diff;
mod disk_tools;
mod disks;
mod external;
mod folders;
mod guests;
mod headless;
mod inspection;
mod konane;
mod konane_sound;
mod konane_timing;
mod layout;
mod media;
mod old_states;
mod outputs;
mod overwriting;
mod projects;
mod results;
mod roms;
mod running;
mod saving;
mod scripts;
mod sdk;
mod states;
mod suite;
mod superbasic;
mod text;
mod tools;
mod web;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;

use qleap_test_programs as programs;
