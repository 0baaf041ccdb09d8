### The interface in English. Each comment says where its message is shown.

# In link previews, unless [game] has a description.
an_idle_game = { $title }, an idle game.

# The main button, unless [click] names it.
click = Click

# Under the main button.
per_click = +{ $amount } per click

# Under the amount.
per_second = { $rate } per second

# What tapping the amount does.
switch_notation = Switch notation

# Over the progress bar.
next_milestone = Next milestone

# Over the progress bar, when it is full for good.
milestones_done = Every milestone reached

# Over the name in a toast.
milestone = Milestone

# What a screen reader calls the tabs.
shop = Shop

# A tab.
generators = Generators

# A tab.
upgrades = Upgrades

# A tab.
actions = Actions

# A tab.
collection = Collection

# In a tab with nothing in it.
nothing_yet = Nothing here yet. Keep playing!

# Before the ×1, ×10 and Max switch.
quantity = Buy

# The switch for buying as many as can be afforded.
max = Max

# A Buy button.
buy = Buy

# An upgrade that is bought.
bought = Bought

# What a screen reader says before the number owned.
owned = Owned

# In a generator's row.
each_per_second = { $amount }/s each

# An action's button.
use = Use

# In place of a price.
free = Free

# A thing that is at its limit.
maxed = Maxed

# Over an upgrade line's level.
level = Level

# The income that a purchase adds.
adds = +{ $rate }/s

# The next rank, in a row.
next_rank = { $effect } at { $mark }

# How far off the next rank is.
to_go = { $count } to go

# Over a collection.
found = { $count } of { $total } found

# A missing card.
not_found = Not found yet

# What a screen reader says for a card's stars.
rarity = Rarity { $stars }

# On a card that has just been found.
new_card = New!

# On a card that has been drawn again, to no effect.
spare_card = Spare

# The button that closes a pack.
carry_on = Carry on

# Over the ending.
the_end = The End

# The button that closes the ending.
keep_playing = Keep playing

# A figure of the game.
time_played = Time

# A figure of the game.
total_earned = { $name } earned

# A figure of the game.
income = Per second

# A figure of the game.
clicks = Clicks

# A figure of the game.
purchases = Purchases

# The mute switch.
sound = Sound

# In the footer.
by_author = by { $author }

# In the footer.
version = version { $version }

# In the footer, and the button that confirms it.
reset_game = Reset Game

# Before the game is reset.
reset_question = Start again from nothing? The game that you have now is kept as a backup, in the settings.

# The button that leaves a question.
cancel = Cancel

# The button that dismisses a notice.
close = Close

# On return.
welcome_back = Welcome back! You earned { $amount } while you were away.

# Where scripts are switched off.
needs_script = This game needs JavaScript.

# When the core does not start.
load_failed = The game could not be loaded. Your save is untouched. Try reloading the page.

# When the save cannot be read yet.
save_newer = Your save is from a newer version of this game, and it is untouched. Try reloading the page.

# When the save is damaged.
save_damaged = Your save could not be read, so a new game has begun. The damaged one has been kept.

# When storage is full or blocked.
cannot_save = This browser is not letting the game save. Download your save before you leave.

# A time, where the browser lacks the language.
hours = { $count } h

# The target of an effect.
all_currencies = All currencies

# The target of an effect.
all_generators = All generators

# The target of an effect.
all_upgrades = All upgrades

# The target of an effect.
all_actions = All actions

# The target of an effect on a tag.
all_tagged = Things marked { $tag }

# An effect on `click.earns`.
effect_click = Clicks earn { $change }

# An effect on `.earns`.
effect_earns = { $name } earns { $change }

# An effect on a group's `.earns`.
effect_group_earns = { $name } earn { $change }

# An effect on `.cost`.
effect_cost = { $name } costs { $change }

# An effect on a group's `.cost`.
effect_group_cost = { $name } cost { $change }

# An effect on `.gain`.
effect_gain = { $name } earned { $change }

# An effect on a value.
effect_value = { $name } { $change }

# An effect on `offline.limit`.
effect_offline_limit = Longest paid absence { $change }

# An effect on `offline.rate`.
effect_offline_rate = Earnings while away { $change }

# An effect whose size is a formula.
effect_varies = { $effect } right now

# An effect on `.gives`.
effect_gives = { $name } gives { $change }

# An effect on `.limit`.
effect_limit = { $name } limit { $change }

# A generator's `each`.
effect_each = { $effect } for each

# An upgrade line's `each`.
effect_per_level = { $effect } a level

# What an action or a milestone gives.
gives = Gives { $amount } { $name }

# A tab, for resets.
prestige = Prestige

# A tab.
achievements = Achievements

# A secret milestone that has not been reached.
secret = Secret

# A milestone among the achievements.
reached = Reached

# Stands in for `each_every`.
each_per_cycle = { $amount } each, every { $seconds } s

# In a generator's row.
uses = Uses { $amount }/s each

# In the row of a generator whose input has run short.
starved = Short of supplies

# The button that starts a cycle.
start = Start

# The button that sells one unit.
sell = Sell for { $amount }

# An automation switch.
auto = Auto

# A thing whose `requires` does not hold, and cannot be put into words.
barred = Not available now

# An action that is cooling down.
ready_in = Ready in { $time }

# After an amount that has a cap.
of_cap = of { $cap }

# A currency at its cap.
full = Full

# A currency that is filling.
full_in = Full in { $time }

# A currency that is running out.
empty_in = Empty in { $time }

# A currency whose users go short.
short = Running short

# Under an event, where there is a keyboard.
event_key = Press E

# The button that opens a reset's screen.
review = Review

# On a reset's screen.
you_gain = You gain

# On a reset's screen.
you_lose = You lose

# On a reset's screen.
you_keep = You keep

# An empty list on a reset's screen.
nothing = Nothing

# While a long absence is played.
catching_up = Catching up with your time away…

# A time, where the browser lacks the language.
seconds = { $count } s

# The target of an effect.
all_boosts = All boosts

# The target of an effect.
all_events = All events

# The target of an effect.
all_resets = All resets

# The target of an effect.
all_milestones = All milestones

# An effect on `.uses`.
effect_uses = { $name } consumption { $change }

# An effect on `.cycle`.
effect_cycle = { $name }: cycle time { $change }

# An effect on `.cap`.
effect_cap = { $name } storage { $change }

# An effect on `.cooldown`.
effect_cooldown = { $name } cooldown { $change }

# An effect on `.lasts`.
effect_lasts = { $name } duration { $change }

# An effect on `.every`.
effect_every = Wait for { $name } { $change }

# What an action takes.
takes = Takes { $amount } { $name }

# A boost that an action starts.
starts = Starts { $name }

# A boost that an action stops.
stops = Stops { $name }

# Stands in for `share_of`.
share = { $percent }% of income

# What a screen reader says after the name of a tab with a dot.
can_buy = something to buy

# What a screen reader says after a purchase.
purchased = Bought { $name }

# In a generator's breakdown.
each_earns = Each earns

# In a generator's breakdown.
all_earn = Together they earn

# In a generator's breakdown.
effects_in_force = Effects in force

# A page, and its button.
statistics = Statistics

# A figure of the game.
milestones_reached = Milestones

# Over the chart.
income_chart = { $name } per second

# Under the chart.
chart_summary = From { $first } to { $last }, over { $time }

# In place of the chart.
chart_empty = The chart begins once you have an income.

# A page, and its button.
settings = Settings

# A setting.
notation = Numbers

# A notation.
notation_own = The game's own

# A notation.
notation_compact = Short (12.3m)

# A notation.
notation_standard = Standard (12.3M)

# A notation.
notation_scientific = Scientific (1.23e7)

# A notation.
notation_engineering = Engineering (12.3e6)

# A setting.
volume = Volume

# A setting.
motion = Animations

# A setting, over the list of keys.
shortcuts = Keyboard shortcuts

# What the keys 1 to 9 do.
key_buy = Buy from the open tab

# What a key does.
key_tab = Next tab

# What a key does.
key_quantity = How many to buy

# What a key does.
key_event = Catch an event

# What a key does.
key_amount = Have a screen reader say the amount

# A heading in the settings.
your_save = Your save

# A button.
export_text = Copy as text

# A button that saves the game to a file.
export_file = Download

# The box that a save is copied from or pasted into.
save_text = Save as text

# In that box.
paste_here = Paste a save here to import it

# A button.
import_text = Import text

# A button.
import_file = Import a file

# After a save is copied.
copied = Copied. Paste it somewhere safe.

# When the browser refuses to copy.
copy_by_hand = Copy the text in the box, and keep it somewhere safe.

# After an import, or a backup is restored.
imported = Loaded. The game that you had is now a backup.

# An import is refused.
import_empty = There is nothing to import, so nothing was changed.

# An import is refused.
import_damaged = That save is damaged or incomplete, so nothing was changed.

# An import is refused.
import_oversized = That is too large to be a save, so nothing was changed.

# An import is refused.
import_other_game = That save is from another game, so nothing was changed.

# An import is refused.
import_newer = That save is from a newer version of this game, so nothing was changed.

# An import is refused.
import_unreadable = That file could not be read, so nothing was changed.

# A button.
export_damaged = Download the damaged save

# A heading in the settings.
backups = Backups

# In place of the backups.
no_backups = None yet. They are made as you play.

# A backup's button.
restore = Restore

# Why a backup was made.
before_reset = before a reset

# Why a backup was made.
before_import = before an import

# Why a backup was made.
before_restore = before a restore

# When the save is damaged or gone.
save_restored = Your save could not be read, so the newest backup was loaded.

# When a second tab opens.
other_tab = This game was opened in another tab, so it is paused here.

# Why a backup was made.
before_update = before an update

# When a save has this game's id, and seems to be another game's.
other_save = This browser has a save of { $title }, with { $amount }. If this is a new version of that game, you can go on from it.

# In a game's own tab, when it was opened from a frame.
carried_save = You brought a save with { $amount }, but the game here has more time played or more bought.

# The button under those two.
use_save = Go on from that save

# A button, when the game is framed by another site.
own_tab = Play in a tab of its own

# The button that takes the game from another tab.
take_over = Play here

# In a game built with `--pwa`.
update_ready = A new version of the game is ready.

# The button that takes a new version.
update = Update

# When the script has not started.
still_loading = The game is slow to load. Your save is untouched. If nothing comes, try reloading the page.

# On return.
away_for = You were away for { $time }.

# On return, when the time was not paid as it is.
away_paid = The game counted it as { $time }.

# While a long absence is played.
catching_up_left = { $time } still to count. If you stop now, that time earns nothing.

# The button that gives up the rest of an absence.
stop_catching_up = Stop and play

# After that button is pressed.
forgone = You stopped catching up, so { $time } of your time away earned nothing.

# In Safari and on iPhones, when the game is framed by another site.
brief_storage = On this site, your browser forgets the game when it closes. Go on in a tab of its own, or download your save before you leave.

# When the page and its script are from different builds.
mixed_build = The game is being updated. Your save is untouched. Try again in a few minutes.

# A time, where the browser lacks the language.
minutes = { $count } min

# A time, where the browser lacks the language.
days = { $count } d

# A time, where the browser lacks the language.
years = { $count } y

# A wait, where the browser lacks the language.
time_in = in { $time }

# A backup's age, where the browser lacks the language.
time_ago = { $time } ago

# Any longer time.
over_a_century = over a century

# Thousand, million and so on, with commas between; past the last, numbers are scientific. Other languages have CLDR's.
suffixes_compact = k,m,b,t,qa,qi,sx,sp,oc,no,dc,ud,dd,td,qad,qid,sxd,spd,ocd,nod,vg

# The same from a million, in `standard` notation.
suffixes_standard = M,B,T,Qa,Qi,Sx,Sp,Oc,No,Dc,Ud,Dd,Td,Qad,Qid,Sxd,Spd,Ocd,Nod,Vg

# A percentage.
percent = { $percent }%

# An amount of something.
amount_of = { $amount } { $name }

# The end of a long list.
and_more = { $names } and { $count } more

# In a generator's row.
share_of = { $percent }% of { $name } income

# In the row of a generator with a cycle.
each_every = { $amount } each, every { $time }

# In the row of a generator whose input has run short.
starved_pace = { $starved }: running at { $percent }%

# A generator whose `earns` is a formula.
earns_rises = Earns more with { $names }

# The same, when more may not be better.
earns_depends = Earnings depend on { $names }

# A factor on one currency of several.
effect_in = { $change } in { $name }

# A sum that other effects go on to multiply.
effect_before_bonuses = { $effect }, before bonuses

# An effect whose size is a formula.
effect_rises = { $effect }; rises with { $names }

# The same, when more may not be better.
effect_depends = { $effect }; depends on { $names }

# What a formula goes by.
time_since = time since { $name }

# The strength of a boost that is started.
boost_does = { $start }: { $effects }

# Its length.
boost_lasts = { $boost }, for { $time }

# An entry of `one_of`.
chance = { $percent }%: { $outcome }

# A pack.
draws_cards = Draws { $count } from { $total } cards

# A long `one_of`, or one with `draws`.
draws_outcomes = Draws { $count } from { $total } outcomes

# A pack.
exhausted = You have every card

# On a card that has been drawn again, and has gained a level.
raised_card = Level up!

# A thing that another's `unlock` or `requires` waits for.
opens = Opens { $names }

# The same, when it is not enough by itself.
leads_to = Leads to { $names }

# A thing that bars an upgrade.
rules_out = Rules out { $names }

# A thing that a `managed` waits for.
manages = Runs { $names } by itself

# A thing that an `auto_buy` waits for.
buys_for_you = Buys { $names } for you

# A thing that an `auto_use` waits for.
uses_for_you = Automates { $names }

# Any of those three, when it is not enough by itself.
helps_automate = Helps to automate { $names }

# A thing that a `keeps` waits for.
keeps = Keeps { $names } through { $reset }

# What a reset's reward would do.
worth = { $effect } (now { $now })

# How far off more of a reset's reward is.
next_unit = Next { $reward }: { $amount } more { $name }

# A `requires` that does not hold.
needs = Needs { $what }

# A `requires` that a thing stands in the way of.
not_with = Not with { $name }

# The same, for a boost.
not_during = Not during { $name }

# The same, for what has been reached or used.
not_after = Not after { $name }

# A milestone with no `description`.
goal_is = Have { $what }.

# What is needed, and how much there is.
need_progress = { $what } (you have { $amount })

# In a condition.
need_all = { $first } and { $second }

# In a condition.
need_any = { $first } or { $second }

# In a condition.
need_none = no { $name }

# In a condition.
need_over = over { $amount }

# In a condition.
need_under = under { $amount }

# In a condition.
need_at_most = at most { $amount }

# In a condition.
need_exactly = exactly { $amount }

# In a condition, a formula.
need_more = more { $names }

# In a condition, a boost.
need_running = { $name } running

# In a condition, an upgrade line.
need_level = { $name } at level { $amount }

# In a condition, an action, event or reset.
need_times = { $name } { $amount } times

# In a condition, a value.
need_value = { $name } at { $amount }

# In a condition, `.bought`.
need_bought = { $amount } { $name } bought

# In a condition, `.earned`.
need_earned = { $amount } { $name } earned

# In a condition, `.lifetime`.
need_lifetime = { $amount } { $name } earned in all

# In a condition, `.best`.
need_best = { $amount } { $name } at once

# In a condition, `.rate`.
need_rate = { $amount } { $name } a second

# In a condition, `.rank`.
need_rank = { $name } at rank { $amount }

# In a condition, `.since`.
need_since = { $amount } since { $name }

# In a condition, `.gives`.
need_reward = a reward of { $amount } { $name }

# In a condition, `time`.
need_time = { $amount } of play

# In a condition, `clicks`.
need_clicks = { $amount } clicks

# In a condition, `count` of a group.
need_count = { $amount } of the { $name }

# In a condition, `sum` of a group.
need_sum = { $amount } in all of the { $name }

# In a condition, `min` of a group.
need_each = { $amount } of each of the { $name }

# In a condition, `max` of a group.
need_one_kind = { $amount } of any one of the { $name }

# What a screen reader says after a part of a price.
lacking = short

# Under a price that is above a cap.
over_cap = More { $name } than you can store

# The button that buys each upgrade that can be afforded.
buy_all = Buy all

# Over the upgrades that are bought.
bought_count = Bought ({ $count })

# Over the achievements.
reached_count = { $count } of { $total } reached

# Over the progress bar, while nothing in view leads to one.
milestones_ahead = More milestones lie ahead

# The button that shows more about currencies and boosts.
details = Details

# In the footer, once it is reached.
see_ending = See the ending

# On return, when no currency has grown.
welcome_plain = Welcome back! Nothing was earned while you were away.

# When the second tab is gone.
other_tab_closed = This game went on in another tab, which has closed.

# Beside a currency other than the main one.
rate_short = { $rate }/s

# What a reset would lose or keep of one tab.
in_tab = { $things } in { $tab }

# A tab.
challenges = Challenges

# A tab, and the log in the other layouts.
story = Story

# What a screen reader calls the answers to an entry of the story.
choices = Choices

# The target of an effect.
all_challenges = All challenges

# A challenge's button.
enter = Enter

# The button that leaves a challenge.
give_up = Give up

# Before a challenge is left.
give_up_question = Give up { $name }? You keep what you have now.

# Over a challenge's handicap.
inside = Inside

# Over a challenge's goal.
goal = Goal

# Over a challenge's reward.
reward = Reward

# On the challenge or the activity that is going on.
running = Running

# A challenge that is at its limit.
completed = Completed

# On a challenge with a `limit`.
completions = Completed { $count } of { $total }

# The same, where the limit is `inf`.
completions_so_far = Completed { $count }

# Over the name in a toast.
challenge_met = Challenge complete

# Why a challenge cannot be entered.
other_challenge = Not during another challenge

# What a reset loses, while a challenge that it ends is running.
ends_challenge = Your run of { $name }, which is { $percent }% done

# The `reward` of a challenge with a `limit`.
effect_per_completion = { $effect } for each completion

# An effect on a currency's `.earns`.
effect_own_earns = { $name } that come by themselves { $change }

# In a condition, a challenge.
need_outside = no { $name } running

# In a condition, `.free`.
need_free = { $amount } free { $name }

# Over jobs.
free_of = { $free } of { $total } { $name } free

# Beside a currency that works at jobs.
free_count = { $free } free

# What a screen reader calls a job's +.
assign_more = More

# What a screen reader calls a job's −.
assign_fewer = Fewer

# The button that stops an activity.
stop = Stop

# In an activity's row.
per_second_running = { $amount }/s

# A currency's rank.
level_number = Level { $level }

# Over what an action gives, while its button stands for several uses.
each_use = Each time

# On the button that leads to an entry that has not been read.
new_entry = New in the story

# The same, for an entry with choices.
choice_waits = A choice waits

# What a screen reader calls the story and the messages.
log = Log

# What a screen reader calls the line of news.
news = News

# Its button.
pause_news = Pause the news

# Under a grid or a tree.
pick_a_node = Choose one to see what it does.

# What a screen reader says of a thing in a grid or a tree.
node_ready = can be afforded

# The same.
node_barred = not available

# The same.
node_ruled_out = ruled out

# An effect that adds to `click.earns`.
effect_per_click = { $change } per click

# The things that have a tag, in a sentence.
marked = things marked { $tag }

# A milestone with no `description`, for what is counted up and never spent.
goal_reach = Get { $name } to { $amount }.

# The same, for `.lifetime`.
goal_earn = Earn { $amount } { $name }.

# The same, for an upgrade or another milestone.
goal_get = Get “{ $name }”.

# The same, for an action or a reset.
goal_use = Use “{ $name }”.

# The same, for several uses.
goal_use_times = Use “{ $name }” { $amount } times.

# The same, for a challenge.
goal_complete = Complete “{ $name }”.

# The same, for `clicks`.
goal_clicks = Click { $amount } times.

# The same, for `time`.
goal_time = Play for { $amount }.

# Why an action cannot be paid for.
gives_nothing = It would give you nothing now

# Over finished things that were not all bought.
done_count = Done ({ $count })

# The toast for many at once.
several_milestones = { $count } milestones

# On return.
spent_away = Automation spent { $amount }.

# A setting.
music = Music

# A setting, in a game with several.
language = Language

# The target of an effect.
all_fights = All fights

# A foe that has no name.
foe = Foe

# Over a boss's name.
boss = Boss

# A foe's bar.
health_left = { $left } of { $total } health

# How near a fight's next level is.
kills_of = { $count } of { $total } beaten

# The button that tries a boss once more.
face_boss = Face { $name } again

# When a boss outlasts its time.
fell_back = Too slow. You fall back a level.

# An effect on a fight's `.health`.
effect_health = Health of foes { $change }

# An effect on a fight's `.within`.
effect_within = Time to beat a boss { $change }

# An effect on `.sell`.
effect_sell = { $name } sells for { $change }

# In a condition, a fight.
need_kills = { $amount } foes beaten

# The button that puts a piece of equipment on.
wear = Equip

# The button that takes it off.
take_off = Take off

# Over a slot's equipment.
worn_of = { $count } of { $total } equipped

# In a condition, `.worn`.
need_worn = { $name } equipped

# In the row of a recipe.
uses_each_cycle = Uses { $amount } each time

# The button that sells all of some goods.
sell_all = Sell all

# A random amount.
between = { $low } to { $high }

# The button that buys as many of each generator as can be afforded.
max_all = Max all

# On the screen of a reset with `refunds`.
refunds = You get back what you paid for these.

# Over the changes since the player was last here.
whats_new = What is new

# A button in the settings.
send_save = Move to another device

# Over that link.
send_hint = Open this link on the other device, or scan the code if there is one.

# When the site's copy is further on than this browser's.
cloud_save = Your save in the cloud has { $amount }, and has been played for longer.

# Under a game that was opened from a link. Clicker is a name.
frame_made_with = Made with Clicker

# The button there that opens a copy in the editor.
frame_remix = Remix this game

# Over such a game.
frame_script_off = This game has script of its own, which is switched off. Run it only if you trust whoever made the game.

# The same.
frame_script_stalled = This game's script did not finish starting, so it is switched off.

# The button there.
frame_run_script = Run its script

# Over a game that was opened from a link.
frame_earlier_save = You have a save of { $title } from another link. If this is a new version of that game, you can go on from it.

# The same.
frame_full = Saves from links have used up their room in this browser. Remove some on the first screen.

# The name of upgrades that the pacer adds.
fill_know_how = Know-how

# The name of achievements that it adds.
fill_small_fortune = Small Fortune

# The name of an event that it adds.
fill_lucky_find = Lucky Find

# The name of a prestige that it adds.
fill_fresh_start = Fresh Start

# The name of that prestige's reward.
fill_laurels = Laurels

# One of those.
fill_laurel = Laurel

# The name of a new game's currency.
fill_coins = Coins

# One of those.
fill_coin = Coin
