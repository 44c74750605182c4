//! Puts the places of a variable's parts together.

use std::collections::BTreeSet;

use gimli::write::{Address, Expression, Location, LocationList};
use gimli::{BigEndian, EndianSlice, Operation};

use super::ENCODING;
use super::survey::Locations;
use crate::ir::Part;

/// Some bytes of a variable: their offset and count, and the DWARF expression for their place.
pub type Piece = (u32, u32, Vec<u8>);

fn last_step(expression: &[u8]) -> Option<Operation<EndianSlice<'_, BigEndian>>> {
    gimli::Expression(EndianSlice::new(expression, BigEndian))
        .operations(ENCODING)
        .last()?
        .ok()
}

/// From where an address is, to where the bytes at that address are.
fn pointed_at(expression: &[u8]) -> Option<Vec<u8>> {
    Some(match last_step(expression)? {
        Operation::Register { register } => vec![gimli::DW_OP_breg0.0 + register.0 as u8, 0],
        Operation::StackValue => expression[..expression.len() - 1].into(),
        Operation::ImplicitValue { .. } | Operation::Piece { .. } => return None,
        _ => [expression, &[gimli::DW_OP_deref.0]].concat(),
    })
}

/// Whatever no piece covers is left unknown.
pub fn whole(mut pieces: Vec<Piece>, size: u32) -> Expression {
    pieces.sort();
    if let [(0, length, expression)] = &pieces[..]
        && *length == size
    {
        return Expression::raw(expression.clone());
    }
    let (mut bytes, mut done) = (Vec::new(), 0);
    let end_piece = |bytes: &mut Vec<u8>, length: u32| {
        if length > 0 {
            bytes.push(gimli::DW_OP_piece.0);
            bytes.extend(gimli::leb128::write::Leb128::unsigned(length.into()).bytes());
        }
    };
    for (offset, length, expression) in pieces {
        if offset >= done && offset + length <= size {
            end_piece(&mut bytes, offset - done);
            bytes.extend(&expression);
            // A value in two registers has pieces of its own.
            if !matches!(last_step(&expression), Some(Operation::Piece { .. })) {
                end_piece(&mut bytes, length);
            }
            done = offset + length;
        }
    }
    end_piece(&mut bytes, size - done);
    Expression::raw(bytes)
}

pub fn list(parts: &[&(Part, Locations)], size: u32) -> LocationList {
    let stretches = || {
        parts
            .iter()
            .flat_map(|(part, locations)| locations.iter().map(move |it| (part, it)))
    };
    let bounds = BTreeSet::from_iter(stretches().flat_map(|(_, (code, _))| [code.start, code.end]));
    let entry = |(&begin, &end): (&u64, &u64)| {
        let here = stretches().filter(|(_, (code, _))| code.contains(&begin));
        let pieces = Vec::from_iter(here.filter_map(|(part, (_, expression))| {
            let place = if part.is_address {
                pointed_at(expression)?
            } else {
                expression.clone()
            };
            Some((part.offset, part.size, place))
        }));
        (!pieces.is_empty()).then(|| Location::StartEnd {
            begin: Address::Constant(begin),
            end: Address::Constant(end),
            data: whole(pieces, size),
        })
    };
    LocationList(
        bounds
            .iter()
            .zip(bounds.iter().skip(1))
            .filter_map(entry)
            .collect(),
    )
}
