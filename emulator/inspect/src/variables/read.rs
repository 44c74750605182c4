//! Reads the entries of DWARF.

use addr2line::gimli::{
    self, AttributeValue, BigEndian, DwAt, Dwarf, EndianSlice, EntriesTreeNode, Result, UnitRef,
};

use super::types::{Field, Kind, Type, TypeId};
use super::{Scope, Variable, Variables};

/// Far deeper than any program's blocks and inlined calls go.
const DEEPEST: usize = 200;

type Reader<'a> = EndianSlice<'a, BigEndian>;
type Entry<'a> = gimli::DebuggingInformationEntry<Reader<'a>>;
type Node<'a, 'u, 't> = EntriesTreeNode<'u, 't, Reader<'a>>;

#[derive(Clone, Copy)]
struct Unit<'a, 'u>(UnitRef<'u, Reader<'a>>);

impl<'a> Unit<'a, '_> {
    /// An inlined copy leaves most to its original.
    fn attribute(self, entry: &Entry<'a>, name: DwAt) -> Option<AttributeValue<Reader<'a>>> {
        entry.attr_value(name).or_else(|| {
            let links = [gimli::DW_AT_abstract_origin, gimli::DW_AT_specification];
            match links.into_iter().find_map(|it| entry.attr_value(it))? {
                AttributeValue::UnitRef(original) => self.0.entry(original).ok()?.attr_value(name),
                _ => None,
            }
        })
    }

    fn name(self, entry: &Entry<'a>) -> String {
        let name = self
            .attribute(entry, gimli::DW_AT_name)
            .and_then(|it| self.0.attr_string(it).ok());
        name.map(|it| it.to_string_lossy().into())
            .unwrap_or_default()
    }

    fn id(self, offset: gimli::UnitOffset) -> TypeId {
        self.0.header.offset().0 + offset.0
    }

    fn ty(self, entry: &Entry<'a>) -> Option<TypeId> {
        match self.attribute(entry, gimli::DW_AT_type)? {
            AttributeValue::UnitRef(offset) => Some(self.id(offset)),
            _ => None,
        }
    }

    fn field(self, entry: &Entry<'a>) -> Field {
        let offset = number(entry, gimli::DW_AT_data_member_location).unwrap_or(0) as u32;
        Field {
            name: self.name(entry),
            offset,
            ty: self.ty(entry),
        }
    }

    fn variable(self, entry: &Entry<'a>, prefix: &str) -> Result<Variable> {
        let everywhere = 0..u64::MAX;
        let locations = match (
            entry.attr_value(gimli::DW_AT_location),
            number(entry, gimli::DW_AT_const_value),
        ) {
            (Some(AttributeValue::Exprloc(expression)), _) => {
                vec![(everywhere, expression.0.to_vec())]
            }
            (Some(list), _) => (self.0.attr_locations(list)?.into_iter().flatten())
                .map(|it| it.map(|it| (it.range.begin..it.range.end, it.data.0.to_vec())))
                .collect::<Result<_>>()?,
            (None, Some(value)) => {
                let steps = [
                    &[gimli::DW_OP_const4u.0][..],
                    &(value as u32).to_be_bytes(),
                    &[gimli::DW_OP_stack_value.0],
                ];
                vec![(everywhere, steps.concat())]
            }
            (None, None) => Vec::new(),
        };
        Ok(Variable {
            name: format!("{prefix}{}", self.name(entry)),
            ty: self.ty(entry),
            locations,
            encoding: self.0.encoding(),
        })
    }

    /// Adds the fields, lengths, names or variants below a node.
    fn members(self, node: Node<'a, '_, '_>, ty: &mut Type, depth: usize) -> Result<()> {
        let (parent, value) = (
            node.entry().tag(),
            number(node.entry(), gimli::DW_AT_discr_value),
        );
        let mut children = node.children();
        while let Some(child) = children.next()? {
            let entry = child.entry();
            match entry.tag() {
                gimli::DW_TAG_member if parent == gimli::DW_TAG_variant => {
                    ty.variants.push((value, self.field(entry)))
                }
                gimli::DW_TAG_member if parent == gimli::DW_TAG_variant_part => {
                    ty.discriminant = Some(self.field(entry))
                }
                gimli::DW_TAG_member => ty.fields.push(self.field(entry)),
                gimli::DW_TAG_enumerator => ty.names.extend(
                    number(entry, gimli::DW_AT_const_value).map(|it| (it, self.name(entry))),
                ),
                gimli::DW_TAG_subrange_type => {
                    let count = number(entry, gimli::DW_AT_count).or(number(
                        entry,
                        gimli::DW_AT_upper_bound,
                    )
                    .map(|it| it + 1));
                    ty.lengths.push(count.unwrap_or(0) as u32);
                }
                gimli::DW_TAG_variant_part | gimli::DW_TAG_variant if depth < 2 => {
                    self.members(child, ty, depth + 1)?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn number(entry: &Entry, name: DwAt) -> Option<i128> {
    let value = entry.attr_value(name)?;
    value
        .udata_value()
        .map(i128::from)
        .or(value.sdata_value().map(i128::from))
}

fn kind(entry: &Entry) -> Option<Kind> {
    Some(match entry.tag() {
        gimli::DW_TAG_base_type => match entry.attr_value(gimli::DW_AT_encoding)? {
            AttributeValue::Encoding(gimli::DW_ATE_signed | gimli::DW_ATE_signed_char) => {
                Kind::Signed
            }
            AttributeValue::Encoding(gimli::DW_ATE_float) => Kind::Float,
            AttributeValue::Encoding(gimli::DW_ATE_boolean) => Kind::Bool,
            AttributeValue::Encoding(gimli::DW_ATE_UTF) => Kind::Char,
            _ => Kind::Unsigned,
        },
        gimli::DW_TAG_pointer_type => Kind::Pointer,
        gimli::DW_TAG_array_type => Kind::Array,
        gimli::DW_TAG_enumeration_type => Kind::Enum,
        gimli::DW_TAG_structure_type | gimli::DW_TAG_union_type => Kind::Struct,
        gimli::DW_TAG_typedef | gimli::DW_TAG_const_type | gimli::DW_TAG_volatile_type => {
            Kind::Alias
        }
        _ => return None,
    })
}

impl Variables {
    pub fn read(dwarf: &Dwarf<Reader>) -> Result<Self> {
        let mut variables = Self::default();
        for header in dwarf.units() {
            let unit = dwarf.unit(header?)?;
            variables.walk(
                Unit(unit.unit_ref(dwarf)),
                unit.entries_tree(None)?.root()?,
                "",
                None,
                0,
            )?;
        }
        Ok(variables)
    }

    fn walk<'a>(
        &mut self,
        unit: Unit<'a, '_>,
        node: Node<'a, '_, '_>,
        prefix: &str,
        mut scope: Option<usize>,
        depth: usize,
    ) -> Result<()> {
        let (entry, mut prefix) = (node.entry(), prefix.to_owned());
        if let Some(kind) = kind(entry) {
            let (id, size) = (
                unit.id(entry.offset()),
                number(entry, gimli::DW_AT_byte_size).map(|it| it as u32),
            );
            let mut ty = Type {
                name: unit.name(entry),
                size,
                inner: unit.ty(entry),
                kind,
                ..Type::default()
            };
            unit.members(node, &mut ty, 0)?;
            self.types.insert(id, ty);
            return Ok(());
        }
        match (entry.tag(), scope) {
            (gimli::DW_TAG_namespace, _) => prefix += &format!("{}::", unit.name(entry)),
            (gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter, Some(scope)) => {
                self.scopes[scope].variables.push(unit.variable(entry, "")?)
            }
            (gimli::DW_TAG_variable, None) if !entry.has_attr(gimli::DW_AT_declaration) => {
                self.statics.push(unit.variable(entry, &prefix)?)
            }
            (
                tag @ (gimli::DW_TAG_subprogram
                | gimli::DW_TAG_inlined_subroutine
                | gimli::DW_TAG_lexical_block),
                _,
            ) => {
                let (mut ranges, mut code) = (unit.0.die_ranges(entry)?, Vec::new());
                while let Some(range) = ranges.next()? {
                    code.push(range.begin..range.end);
                }
                scope = Some(self.scopes.len());
                self.scopes.push(Scope {
                    code,
                    is_function: tag != gimli::DW_TAG_lexical_block,
                    variables: Vec::new(),
                });
            }
            _ => {}
        }
        let mut children = node.children();
        while let Some(child) = children.next()?.filter(|_| depth < DEEPEST) {
            self.walk(unit, child, &prefix, scope, depth + 1)?;
        }
        Ok(())
    }
}
