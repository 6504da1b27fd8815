//! Names that are the same from every compiler and every run.

/// Namespaces whose names hold a hash of the compilation, and what stands in for each.
const UNSTABLE: [(&str, &str); 2] = [("_INTERNAL_", "9_INTERNAL"), ("_GLOBAL__N_", "12_GLOBAL__N_1")];

/// The demangled name, without nvcc's `_INTERNAL_…` namespace or anonymous ones.
pub(super) fn canonical(symbol: &str) -> String {
    if !symbol.starts_with("_Z") {
        return symbol.into();
    }
    // Replacing a component, unlike removing it, keeps the mangling's back references valid.
    let stable = UNSTABLE.iter().fold(symbol.to_owned(), |name, (prefix, stand_in)| replace(&name, prefix, stand_in));
    let demangled = cpp_demangle::Symbol::new(stable.as_str()).ok().and_then(|symbol| symbol.demangle().ok());
    demangled.map_or(stable, |name| name.replace("_INTERNAL::", "").replace("(anonymous namespace)::", ""))
}

/// Replaces each length-prefixed identifier that starts with `prefix`.
fn replace(name: &str, prefix: &str, stand_in: &str) -> String {
    let (mut result, mut rest) = (String::new(), name);
    while let Some(start) = rest.find(prefix) {
        // Digits may also end the identifier before, so take the longest run that is a length which fits.
        let length = |digits: usize| rest.get(start.checked_sub(digits)?..start)?.parse::<usize>().ok();
        let found = [3, 2]
            .into_iter()
            .find_map(|digits| Some((digits, length(digits).filter(|&length| rest.is_char_boundary(start + length))?)));
        let (kept, replacement, end) = match found {
            Some((digits, length)) if length >= prefix.len() => (start - digits, stand_in, start + length),
            _ => (start, prefix, start + prefix.len()),
        };
        result.extend([&rest[..kept], replacement]);
        rest = &rest[end..];
    }
    result + rest
}

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn hashed_namespaces_do_not_count() {
        let nvcc = "_ZN34_INTERNAL_0f1e2d3c_4_k_cu_a1b2c3d436_GLOBAL__N__0f1e2d3c_4_k_cu_a1b2c3d41kEPNS0_1SE";
        assert_eq!(canonical(nvcc), "k(S*)");
        assert_eq!(canonical("_ZN12_GLOBAL__N_11kEPNS_1SE"), "k(S*)");
        assert_eq!(canonical("_ZL1kPf"), canonical("_Z1kPf"));
        assert_eq!(canonical("f"), "f");
    }
}
