//! Writes Rust's types, as rustc has described them to LLVM.

use std::collections::HashMap;

use gimli::write::{AttributeValue, Unit, UnitEntryId};
use gimli::{DwAt, constants::*};

use super::{add, named};
use crate::ir::Metadata;

pub struct Types<'a> {
    metadata: &'a Metadata<'a>,
    written: HashMap<u32, UnitEntryId>,
}

impl<'a> Types<'a> {
    pub fn new(metadata: &'a Metadata<'a>) -> Self {
        let written = HashMap::new();
        Self { metadata, written }
    }

    /// The size of a variable.
    pub fn size_of(&self, variable: u32) -> u32 {
        let ty = self.metadata.node(variable, "type");
        ty.and_then(|it| self.metadata.number(it, "size"))
            .unwrap_or(0) as u32
            / 8
    }

    /// The attribute for the type in a field of a node.
    pub fn of(
        &mut self,
        unit: &mut Unit,
        node: u32,
        field: &str,
    ) -> Option<(DwAt, AttributeValue)> {
        let ty = self.metadata.node(node, field)?;
        let id = self
            .written
            .get(&ty)
            .copied()
            .or_else(|| self.write(unit, unit.root(), ty))?;
        Some((DW_AT_type, AttributeValue::UnitRef(id)))
    }

    fn write(&mut self, unit: &mut Unit, parent: UnitEntryId, node: u32) -> Option<UnitEntryId> {
        let metadata = self.metadata;
        let tag = match metadata.field(node, "tag").unwrap_or(metadata.kind(node)) {
            "DIBasicType" => DW_TAG_base_type,
            "DISubroutineType" => DW_TAG_subroutine_type,
            "DISubrange" => DW_TAG_subrange_type,
            "DIEnumerator" => DW_TAG_enumerator,
            "DW_TAG_array_type" => DW_TAG_array_type,
            "DW_TAG_enumeration_type" => DW_TAG_enumeration_type,
            "DW_TAG_member" => DW_TAG_member,
            "DW_TAG_pointer_type" => DW_TAG_pointer_type,
            "DW_TAG_structure_type" => DW_TAG_structure_type,
            "DW_TAG_typedef" => DW_TAG_typedef,
            "DW_TAG_union_type" => DW_TAG_union_type,
            "DW_TAG_variant_part" => DW_TAG_variant_part,
            _ => return None,
        };
        let id = unit.add(parent, tag);
        // A type may lead back to itself.
        self.written.insert(node, id);
        let number = |name| metadata.number(node, name);
        let bytes = |name| AttributeValue::Udata(number(name).unwrap_or(0) as u64 / 8);
        let mut attributes = Vec::from_iter(metadata.text(node, "name").map(|it| named(&it)));
        attributes.extend(self.of(unit, node, "baseType"));
        attributes.extend(encoding(metadata.field(node, "encoding")));
        attributes
            .extend(number("count").map(|it| (DW_AT_count, AttributeValue::Udata(it as u64))));
        attributes.extend(number("value").map(|it| (DW_AT_const_value, constant(it))));
        if tag == DW_TAG_member {
            attributes.push((DW_AT_data_member_location, bytes("offset")));
        } else if number("size").is_some() || tag == DW_TAG_structure_type {
            attributes.push((DW_AT_byte_size, bytes("size")));
        }
        let discriminant = metadata
            .node(node, "discriminator")
            .and_then(|it| self.write(unit, id, it));
        discriminant.inspect(|&it| {
            unit.get_mut(it)
                .set(DW_AT_artificial, AttributeValue::Flag(true))
        });
        attributes.extend(discriminant.map(|it| (DW_AT_discr, AttributeValue::UnitRef(it))));
        for (name, value) in attributes {
            unit.get_mut(id).set(name, value);
        }
        for element in metadata.list(node, "elements") {
            let value = || {
                self.discriminant(node, element)
                    .map(|it| (DW_AT_discr_value, constant(it)))
            };
            let holder = if tag == DW_TAG_variant_part {
                add(unit, id, DW_TAG_variant, value())
            } else {
                id
            };
            self.write(unit, holder, element);
        }
        Some(id)
    }

    /// LLVM writes it as signed, whatever its type.
    fn discriminant(&self, part: u32, variant: u32) -> Option<i128> {
        let metadata = self.metadata;
        let ty = metadata.node(metadata.node(part, "discriminator")?, "baseType")?;
        let (value, bits) = (
            metadata.number(variant, "extraData")?,
            metadata.number(ty, "size")?.min(64),
        );
        Some(match metadata.field(ty, "encoding") {
            Some("DW_ATE_signed") => value,
            _ => value & ((1 << bits) - 1),
        })
    }
}

fn constant(value: i128) -> AttributeValue {
    u64::try_from(value).map_or(AttributeValue::Sdata(value as i64), AttributeValue::Udata)
}

fn encoding(name: Option<&str>) -> Option<(DwAt, AttributeValue)> {
    let encoding = match name? {
        "DW_ATE_signed" => DW_ATE_signed,
        "DW_ATE_boolean" => DW_ATE_boolean,
        "DW_ATE_float" => DW_ATE_float,
        "DW_ATE_UTF" => DW_ATE_UTF,
        _ => DW_ATE_unsigned,
    };
    Some((DW_AT_encoding, AttributeValue::Encoding(encoding)))
}
