//! Twice the usual precision, for huge powers.
//!
//! Raising to the billionth power multiplies the rounding error a billion times. Working in
//! 106 bits leaves the 15 digits that we print intact.

use super::Num;

/// Far enough past [`Num::MAX`] to saturate, and near enough not to overflow when added.
const EXPONENT_LIMIT: i64 = 1 << 40;

/// `(high + low) × 2^exponent`, where `high` is of size ½ to 1.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    high: f64,
    low: f64,
    exponent: i64,
}

impl Wide {
    pub(super) fn new(number: Num) -> Self {
        let (high, exponent) = number.parts();
        Self { high, low: 0.0, exponent }
    }

    pub(super) fn power_of_ten(power: i64) -> Self {
        Self::new(Num::plain(10.0)).whole_power(power as f64)
    }

    fn normal(high: f64, low: f64, exponent: i64) -> Self {
        let sum = high + low;
        let (mantissa, shift) = libm::frexp(sum);
        Self {
            high: mantissa,
            low: libm::ldexp(low - (sum - high), -shift),
            exponent: (exponent + i64::from(shift)).clamp(-EXPONENT_LIMIT, EXPONENT_LIMIT),
        }
    }

    pub(super) fn times(self, other: Self) -> Self {
        let high = self.high * other.high;
        let lost = libm::fma(self.high, other.high, -high);
        let low = lost + self.high * other.low + self.low * other.high;
        Self::normal(high, low, self.exponent + other.exponent)
    }

    fn inverse(self) -> Self {
        let high = 1.0 / self.high;
        let lost = libm::fma(-self.high, high, 1.0) - self.low * high;
        Self::normal(high, lost * high, -self.exponent)
    }

    /// `self`, which is not 0, to a power with no fraction.
    pub(super) fn whole_power(self, power: f64) -> Self {
        let mut square = if power < 0.0 { self.inverse() } else { self };
        let mut result = Self::new(Num::ONE);
        let mut left = power.abs();
        while left > 0.0 {
            let half = (left / 2.0).floor();
            if left != half * 2.0 {
                result = result.times(square);
            }
            // Once a square has saturated, so has any result that it is a factor of.
            if square.exponent.abs() == EXPONENT_LIMIT {
                return if half > 0.0 { result.times(square) } else { result };
            }
            square = square.times(square);
            left = half;
        }
        result
    }

    pub(super) fn narrow(self) -> Num {
        Num::scaled(self.high, self.exponent)
    }

    /// The nearest whole number, for a positive value that fits.
    pub(super) fn to_whole(self) -> u64 {
        let shift = self.exponent.clamp(-64, 62) as i32;
        let high = libm::ldexp(self.high, shift);
        let low = libm::ldexp(self.low, shift);
        high as u64 + u64::from(high - high.floor() - 0.5 + low >= 0.0)
    }
}
