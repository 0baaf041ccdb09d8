//! The one number type, and its arithmetic.

mod decimal;
mod functions;
mod serial;
mod wide;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

pub(crate) use decimal::Digits;

/// Numbers this close, relative to their size, count as equal.
const DUST: f64 = 1e-14;

/// A number that equals `f64` wherever that reaches and carries on past 1e1000000000.
///
/// It is never NaN or infinite: overflow saturates and underflow gives 0. `==` and `<` are
/// exact; the game's own comparisons, such as [`Num::at_least`], overlook float dust.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Num {
    mantissa: f64,
    /// Zero in the range of `f64`. Past it the value is `mantissa × 2^exponent`, and the
    /// mantissa's size is from ½ to 1. A binary exponent keeps `+ - × ÷` correctly rounded.
    exponent: u32,
}

impl Num {
    /// 0.
    pub const ZERO: Self = Self::plain(0.0);
    /// 1.
    pub const ONE: Self = Self::plain(1.0);
    /// The largest number, which a theme writes as `inf`.
    pub const MAX: Self = Self { mantissa: 1.0 - f64::EPSILON / 2.0, exponent: u32::MAX };

    /// Adding 0 turns -0 into 0, so that equal numbers have equal bits.
    #[inline]
    const fn plain(value: f64) -> Self {
        Self { mantissa: value + 0.0, exponent: 0 }
    }

    /// `mantissa × 2^exponent`, for a finite mantissa.
    fn scaled(mantissa: f64, exponent: i64) -> Self {
        let (mantissa, shift) = libm::frexp(mantissa);
        let exponent = exponent.saturating_add(shift.into());
        if mantissa == 0.0 || exponent <= f64::MAX_EXP.into() {
            return Self::plain(libm::ldexp(mantissa, exponent.clamp(-2000, 2000) as i32));
        }
        match u32::try_from(exponent) {
            Ok(exponent) => Self { mantissa, exponent },
            Err(_) => Self { mantissa: Self::MAX.mantissa.copysign(mantissa), ..Self::MAX },
        }
    }

    /// A mantissa of size ½ to 1, and its power of two.
    fn parts(self) -> (f64, i64) {
        let (mantissa, shift) = libm::frexp(self.mantissa);
        (mantissa, i64::from(shift) + i64::from(self.exponent))
    }

    #[inline]
    fn is_plain(self) -> bool {
        self.exponent == 0
    }

    /// Two floats in the same order. Beside a number with a larger exponent, one is as good as 0.
    #[inline]
    fn comparable(self, other: Self) -> (f64, f64) {
        match self.exponent.cmp(&other.exponent) {
            Ordering::Equal => (self.mantissa, other.mantissa),
            Ordering::Less => (0.0, other.mantissa),
            Ordering::Greater => (self.mantissa, 0.0),
        }
    }

    /// The nearest finite `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        if self.is_plain() { self.mantissa } else { f64::MAX.copysign(self.mantissa) }
    }

    /// Whether this is 0, which formulas read as false.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.mantissa < 0.0
    }

    /// The size, without its sign.
    #[inline]
    pub fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// The smaller of the two.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// The larger of the two.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// Whether the two differ by no more than float dust.
    #[inline]
    pub fn is_close(self, other: Self) -> bool {
        if self.exponent | other.exponent != 0 {
            return self.is_close_huge(other);
        }
        let a = self.mantissa;
        let b = other.mantissa;
        let larger = if a.abs() > b.abs() { a.abs() } else { b.abs() };
        (a - b).abs() <= larger * DUST
    }

    #[inline(never)]
    fn is_close_huge(self, other: Self) -> bool {
        // A cap or a limit of `inf` is met all the time, and is far from any plain number.
        let size = |number: Self| number.exponent.max(f64::MAX_EXP as u32);
        size(self).abs_diff(size(other)) <= 1
            && (self - other).abs() <= self.abs().max(other.abs()) * Self::plain(DUST)
    }

    /// `self >= other`, overlooking float dust.
    #[inline]
    pub fn at_least(self, other: Self) -> bool {
        self >= other || self.is_close(other)
    }

    /// What is left after taking `amount`: never negative, and never dust.
    #[inline]
    pub(crate) fn take(self, amount: Self) -> Self {
        if amount.at_least(self) { Self::ZERO } else { self - amount }
    }

    #[cold]
    fn add_huge(self, other: Self) -> Self {
        let a = self.parts();
        let b = other.parts();
        let (large, small) = if a.1 >= b.1 { (a, b) } else { (b, a) };
        let gap = (large.1 - small.1).min(200) as i32;
        Self::scaled(large.0 + libm::ldexp(small.0, -gap), large.1)
    }

    #[cold]
    fn mul_huge(self, other: Self) -> Self {
        let a = self.parts();
        let b = other.parts();
        Self::scaled(a.0 * b.0, a.1 + b.1)
    }

    #[cold]
    fn div_huge(self, other: Self) -> Self {
        let a = self.parts();
        let b = other.parts();
        if other.is_zero() { Self::ZERO } else { Self::scaled(a.0 / b.0, a.1 - b.1) }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $op:tt, $huge:ident) => {
        impl $trait for Num {
            type Output = Self;

            // The core is built for size, which would make a call of each sum.
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let result = self.mantissa $op other.mantissa;
                if self.exponent | other.exponent == 0 && result.is_finite() {
                    Self::plain(result)
                } else {
                    self.$huge(other)
                }
            }
        }
    };
}

operator!(Add, add, +, add_huge);
operator!(Mul, mul, *, mul_huge);
operator!(Div, div, /, div_huge);

impl Sub for Num {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Num {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: 0.0 - self.mantissa, ..self }
    }
}

impl PartialOrd for Num {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (a, b) = self.comparable(*other);
        a.partial_cmp(&b)
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        let (a, b) = self.comparable(*other);
        a < b
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        other < self
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        !other.lt(self)
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        !self.lt(other)
    }
}

impl From<f64> for Num {
    /// NaN gives 0, and an infinity saturates.
    #[inline]
    fn from(value: f64) -> Self {
        match value {
            _ if value.is_finite() => Self::plain(value),
            f64::INFINITY => Self::MAX,
            f64::NEG_INFINITY => -Self::MAX,
            _ => Self::ZERO,
        }
    }
}

impl From<u64> for Num {
    #[inline]
    fn from(count: u64) -> Self {
        Self::plain(count as f64)
    }
}

impl From<bool> for Num {
    #[inline]
    fn from(holds: bool) -> Self {
        if holds { Self::ONE } else { Self::ZERO }
    }
}
