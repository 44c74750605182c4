//! QDOS's floating point, and its conversions to and from text.
#![no_std]
