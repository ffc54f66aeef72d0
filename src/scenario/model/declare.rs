//! How the document's types are declared.

/// Deserialises a struct by starting from its default and setting each field as it comes, which is
/// half the wasm of serde's derive.
macro_rules! read_by_field {
    ($name:ident { $($field:ident $(as $key:literal)?,)* }) => {
        const _: () = {
            const KEYS: &[&str] = &[$(record!(@first $($key,)? stringify!($field),)),*];
            struct ByField;

            impl<'de> serde::de::Visitor<'de> for ByField {
                type Value = $name;

                fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.write_str(concat!("struct ", stringify!($name)))
                }

                fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<$name, A::Error> {
                    let mut record = $name::default();
                    while let Some(place) = map.next_key_seed($crate::scenario::model::field_name::FieldName(KEYS))? {
                        let mut places = 0..;
                        $(if places.next() == Some(place) {
                            record.$field = map.next_value()?;
                        })*
                    }
                    Ok(record)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_struct(stringify!($name), KEYS, ByField)
                }
            }
        };
    };
}

/// Declares a struct of the document. `field: Type = value` gives a default other than the type's
/// own. A field at its default is left out when written, unless it is marked `@always`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* $(@$always:ident)? $field:ident $(as $key:literal)?: $type:ty $(= $default:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema), serde(default, deny_unknown_fields))]
        pub struct $name {
            $($(#[$field_meta])* $(#[cfg_attr(not(target_arch = "wasm32"), serde(rename = $key))])? pub $field: $type,)*
        }

        read_by_field!($name { $($field $(as $key)?,)* });

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: record!(@first $($default,)? Default::default(),),)* }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let usual = Self::default();
                let mut map = serializer.serialize_map(None)?;
                $(if record!(@always $($always)?) || self.$field != usual.$field {
                    map.serialize_entry(record!(@first $($key,)? stringify!($field),), &self.$field)?;
                })*
                map.end()
            }
        }
    };
    (@first $first:expr, $($rest:expr,)*) => { $first };
    (@always always) => { true };
    (@always) => { false };
}

/// Declares an enum that is written as one of a few words.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
        pub enum $name { $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.word() == word)
            }
        }
    };
}
