//! Typed places, so that one kind of number cannot index another kind of list.

use typed_index_collections::TiSlice;

/// Declares each name as a place in one kind of list.
#[macro_export]
macro_rules! typed_ids {
    ($($(#[$about:meta])* $scope:vis $name:ident,)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $scope struct $name(u32);

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self(index as u32)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(id: $name) -> Self {
                id.0 as usize
            }
        }
    )*};
}

typed_ids! {
    /// A currency, generator or other thing of some [`Rules`](crate::Rules).
    pub ThingId,
    /// The place of a number in the sheet.
    pub Slot,
    pub StockId,
    pub CycleId,
    /// The place of a number that the page shows.
    pub LiveId,
}

/// The input that holds the game seconds passed.
pub const TIME: Slot = Slot(0);
/// The input that holds the clicks made.
pub const CLICKS: Slot = Slot(1);
/// The input that holds the ticks passed.
pub const TICKS: Slot = Slot(2);
/// The input that holds the ticks passed while the player was there.
pub const PRESENT_TICKS: Slot = Slot(3);
/// The inputs that every game begins with.
pub const BUILT_IN_INPUTS: [Slot; 4] = [TIME, CLICKS, TICKS, PRESENT_TICKS];

/// `list[id]`, for the path of a tick. The core is built for size, which makes that a call.
#[inline(always)]
pub(crate) fn at<Id: Into<usize>, T>(list: &TiSlice<Id, T>, id: Id) -> &T {
    &list.raw[id.into()]
}

#[inline(always)]
pub(crate) fn at_mut<Id: Into<usize>, T>(list: &mut TiSlice<Id, T>, id: Id) -> &mut T {
    &mut list.raw[id.into()]
}
