//! Numbers in compiled rules, exact to the bit.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Num;

impl Num {
    /// The mantissa, and a power of two that is 0 in the range of `f64`.
    pub(crate) fn to_raw(self) -> (f64, u32) {
        (self.mantissa, self.exponent)
    }

    pub(crate) fn from_raw(mantissa: f64, exponent: u32) -> Option<Self> {
        if mantissa.is_finite() { Some(Self::scaled(mantissa, exponent.into())) } else { None }
    }
}

impl Serialize for Num {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_raw().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Num {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mantissa, exponent) = Deserialize::deserialize(deserializer)?;
        Self::from_raw(mantissa, exponent).ok_or_else(|| serde::de::Error::custom("not a number"))
    }
}
