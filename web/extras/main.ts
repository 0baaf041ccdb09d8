/** What only some games need. It follows the player's script in the main.js of those games. */

import { bindEquipment, bindGoods, bindNumbers } from "./belongings.ts";
import { bindChallenges } from "./challenges.ts";
import { tellChanges } from "./changes.ts";
import { bindDrops } from "./drops.ts";
import { bindFights } from "./fights.ts";
import { bindGalaxy } from "./galaxy.ts";
import { bindJobs } from "./jobs.ts";
import { bindJournal, revealCounter } from "./journal.ts";
import { bindMaps } from "./maps.ts";
import { bindNews } from "./news.ts";
import { bindStory } from "./story.ts";

window.Clicker.extend = (player) => {
  bindChallenges(player);
  bindJobs(player);
  bindFights(player);
  bindDrops(player);
  bindEquipment(player);
  bindGoods(player);
  bindNumbers(player);
  bindMaps(player);
  bindStory(player);
  bindJournal();
  revealCounter(player);
  bindNews(player);
  bindGalaxy(player);
  tellChanges(player);
};
