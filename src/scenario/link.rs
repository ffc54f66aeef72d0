//! A scenario and a moment of its run, as a URL's fragment.
//!
//! Version 1 is `v1.<time in ms>.<events>.<data>`, where the data is the scenario's JSON,
//! compressed with zlib and written in URL-safe base64 without padding.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{LoadError, Ms, Scenario, limits, load, to_json};
use crate::phrase;
use crate::words::Phrase;

const VERSION: u32 = 1;

/// Several events can share one time, so it takes both to say where a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub time: Ms,
    /// How many events have happened.
    pub events: u64,
}

/// The fragment, without its `#`. It fails for a scenario too large to open from a link.
pub fn encode(scenario: &Scenario, moment: Moment) -> Result<String, Phrase> {
    Ok(format!("v{VERSION}.{}.{}.{}", moment.time.0, moment.events, pack(&to_json(scenario))?))
}

/// Any text, in the letters that a URL takes.
pub fn pack(text: &str) -> Result<String, Phrase> {
    if text.len() > limits::LINK_BYTES {
        return Err(too_large());
    }
    Ok(URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 9)))
}

/// Whether a fragment or a whole URL is meant as a link to a scenario, sound or not.
pub fn is_link(text: &str) -> bool {
    versioned(text).is_some()
}

/// Takes a fragment or a whole URL. What follows the data, such as `&lang=ko`, is ignored.
pub fn decode(text: &str) -> Result<(Scenario, Moment), LoadError> {
    let (version, rest) = versioned(text).ok_or_else(|| phrase!("link-none"))?;
    if version != VERSION {
        return Err(phrase!("link-newer", version = version.to_string()).into());
    }
    let mut parts = rest.splitn(3, '.');
    let (Some(time), Some(events), Some(data)) = (parts.next(), parts.next(), parts.next()) else {
        return Err(phrase!("link-cut-short").into());
    };
    let (Ok(time), Ok(events)) = (time.parse(), events.parse()) else { return Err(phrase!("link-damaged").into()) };
    let scenario = load(&unpack(data)?).map_err(|error| LoadError { place: None, ..error })?;
    Ok((scenario, Moment { time: Ms(time), events }))
}

fn versioned(text: &str) -> Option<(u32, &str)> {
    let text = text.trim();
    let fragment = match text.split_once('#') {
        Some((address, _)) if address.contains(char::is_whitespace) => return None,
        Some((_, fragment)) => fragment,
        None => text,
    };
    let (version, rest) = fragment.split_once('.').unwrap_or((fragment, ""));
    Some((version.strip_prefix('v')?.parse().ok()?, rest))
}

/// Undoes [`pack`].
pub fn unpack(data: &str) -> Result<String, Phrase> {
    // Mail wraps long links, and prose puts a full stop or a bracket after them.
    let symbols = data.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let symbols: Vec<u8> = symbols.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
    let bytes = URL_SAFE_NO_PAD.decode(symbols).map_err(|_| phrase!("link-cut-short"))?;
    let json = decompress_to_vec_zlib_with_limit(&bytes, limits::LINK_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => phrase!("link-cut-short"),
        TINFLStatus::HasMoreOutput => too_large(),
        _ => phrase!("link-damaged"),
    })?;
    String::from_utf8(json).map_err(|_| phrase!("link-damaged"))
}

fn too_large() -> Phrase {
    phrase!("link-too-large", megabytes = limits::LINK_BYTES >> 20)
}
