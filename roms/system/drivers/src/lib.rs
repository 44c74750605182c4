//! The microdrive, serial and pipe drivers.
#![no_std]
