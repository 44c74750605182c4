//! SuperBASIC's procedures and functions, and the toolkit.
#![no_std]
