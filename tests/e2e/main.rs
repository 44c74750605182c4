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
#[cfg(all(target_os = "linux", feature = "window"))]
mod desktop;
mod diff;
mod disk_tools;
mod disks;
mod external;
mod folders;
mod grabs;
mod guests;
mod headless;
mod inspection;
mod konane;
mod konane_player;
mod konane_sound;
mod konane_timing;
mod layout;
mod media;
#[cfg(all(target_os = "linux", feature = "window"))]
mod menu;
mod old_states;
mod outputs;
mod overwriting;
mod pictures;
mod projects;
mod results;
mod roms;
mod running;
mod saving;
mod screen_text;
mod scripts;
mod sdk;
mod sequences;
mod states;
mod suite;
mod superbasic;
mod text;
mod tools;
mod web;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;

use qleap_test_programs as programs;
