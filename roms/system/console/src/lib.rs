//! The screen and keyboard driver.
#![no_std]
