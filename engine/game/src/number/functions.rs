//! The functions of the formula language. `None` means that the result is undefined.

use std::f64::consts::{E, LN_2, LOG10_2};

use super::Num;
use super::wide::Wide;

/// From here on an `f64` has no fraction.
const ALL_WHOLE: f64 = (1_u64 << 52) as f64;

impl Num {
    /// Rounds with `round`, which is given the number and its whole part, unless only dust
    /// separates this from a whole number.
    #[inline]
    fn whole(self, round: impl Fn(f64, f64) -> f64) -> Self {
        let value = self.mantissa;
        if !self.is_plain() || value.abs() >= ALL_WHOLE {
            return self;
        }
        // A cast, since plain x86-64 has no instruction for rounding and would make a call.
        let toward_zero = value as i64 as f64;
        let is_past_half = (value - toward_zero).abs() >= 0.5;
        let nearest = Self::plain(toward_zero + if is_past_half { value.signum() } else { 0.0 });
        if self.is_close(nearest) { nearest } else { Self::plain(round(value, toward_zero)) }
    }

    /// Rounds down, overlooking float dust.
    #[inline]
    pub fn floor(self) -> Self {
        self.whole(|value, whole| if value < whole { whole - 1.0 } else { whole })
    }

    /// Rounds up, overlooking float dust.
    #[inline]
    pub fn ceil(self) -> Self {
        self.whole(|value, whole| if value > whole { whole + 1.0 } else { whole })
    }

    /// Rounds to the nearest whole number; halves go away from zero.
    pub fn round(self) -> Self {
        self.whole(|value, whole| {
            let half = whole + 0.5_f64.copysign(value);
            libm::round(if Self::plain(value).is_close(Self::plain(half)) { half } else { value })
        })
    }

    /// The remainder, with the divisor's sign.
    pub(crate) fn modulo(self, divisor: Self) -> Option<Self> {
        if divisor.is_zero() {
            return None;
        }
        let multiple = (self / divisor).floor() * divisor;
        Some(if self.is_close(multiple) { Self::ZERO } else { self - multiple })
    }

    pub(crate) fn sqrt(self) -> Option<Self> {
        if !self.is_negative() { Some(self.root(2, libm::sqrt)) } else { None }
    }

    pub(crate) fn cbrt(self) -> Self {
        self.root(3, libm::cbrt)
    }

    fn root(self, degree: u32, root: fn(f64) -> f64) -> Self {
        if self.is_plain() {
            return Self::plain(root(self.mantissa));
        }
        let inside = libm::ldexp(self.mantissa, (self.exponent % degree) as i32);
        Self::scaled(root(inside), (self.exponent / degree).into())
    }

    fn log(self, log: fn(f64) -> f64, log_of_two: f64) -> Option<Self> {
        if self.mantissa > 0.0 {
            Some(Self::plain(log(self.mantissa) + f64::from(self.exponent) * log_of_two))
        } else {
            None
        }
    }

    pub(crate) fn ln(self) -> Option<Self> {
        self.log(libm::log, LN_2)
    }

    pub(crate) fn log2(self) -> Option<Self> {
        self.log(libm::log2, 1.0)
    }

    /// The logarithm to base ten, of a number above 0.
    pub fn log10(self) -> Option<Self> {
        self.log(libm::log10, LOG10_2)
    }

    pub(crate) fn exp(self) -> Self {
        let result = libm::exp(self.to_f64());
        if result.is_finite() {
            return Self::plain(result);
        }
        // `E` is a little less than e, and a large power would magnify the difference.
        const SHORTFALL: f64 = 5.318_237_706_605_891e-17;
        let power = self.to_f64().min(1e10);
        Self::plain(E).huge_power(power) * Self::plain(libm::exp(power * SHORTFALL))
    }

    /// `self ^ power`, unless that is undefined. `0 ^ 0` is 1.
    pub fn pow(self, power: Self) -> Option<Self> {
        let power = power.to_f64();
        if self.is_plain() {
            let result = libm::pow(self.mantissa, power);
            if result.is_finite() {
                return Some(Self::plain(result));
            }
        }
        let is_fractional = power != power.floor();
        let is_undefined = self.is_zero() || (self.is_negative() && is_fractional);
        if !is_undefined { Some(self.huge_power(power)) } else { None }
    }

    #[cold]
    fn huge_power(self, power: f64) -> Self {
        let whole = libm::trunc(power);
        let fraction = power - whole;
        // (m × 2^e)^f is m^f × 2^(e × f). `lost` recovers what rounding took from e × f.
        let (mantissa, exponent) = self.parts();
        let twos = exponent as f64 * fraction;
        let lost = libm::fma(exponent as f64, fraction, -twos);
        let rest = libm::pow(mantissa, fraction) * libm::pow(2.0, twos - twos.floor() + lost);
        let of_fraction = Wide::new(Self::scaled(rest, twos.floor() as i64));
        Wide::new(self).whole_power(whole).times(of_fraction).narrow()
    }
}
