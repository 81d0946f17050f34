// Starts the page. Each module has one job, which its first line names, and store.js owns the state that they share.
//
//   api, universe, jobs, actions           speaking to the server, in turn
//   tab, shelf, keeper                     what the browser keeps
//   camera, picture, layer, board, view    what the board shows
//   gestures, cursor, tools, shortcuts     mouse, touch and keyboard
//   editing, player, opening, saving       the commands
//   panels, settings, plot, tasks, backward, objects, cards, notice    what stands around the board
//   dom, words, theme, photo, types        helpers

import { act } from "./actions.js";
import { setUpBackward } from "./backward.js";
import { setUpBoard } from "./board.js";
import { setUpCards } from "./cards.js";
import { setUpCursor } from "./cursor.js";
import { setUpEditing } from "./editing.js";
import { setUpGestures } from "./gestures.js";
import { setUpJobs } from "./jobs.js";
import { setUpKeeper } from "./keeper.js";
import { setUpNotice } from "./notice.js";
import { setUpObjects } from "./objects.js";
import { openLink, setUpOpening } from "./opening.js";
import { setUpPanels } from "./panels.js";
import { setUpPicture } from "./picture.js";
import { setUpPlayer } from "./player.js";
import { setUpPlot } from "./plot.js";
import { setUpSaving } from "./saving.js";
import { setUpSettings } from "./settings.js";
import { tidy } from "./shelf.js";
import { setUpShortcuts } from "./shortcuts.js";
import { setUpTasks } from "./tasks.js";
import { setUpTools } from "./tools.js";
import { send } from "./universe.js";
import { setUpView } from "./view.js";

setUpNotice();
setUpKeeper();
setUpPanels();
setUpView();
setUpPicture();
setUpTools();
setUpBoard();
setUpGestures();
setUpCursor();
setUpShortcuts();
setUpEditing();
setUpPlayer();
setUpPlot();
setUpSettings();
setUpTasks();
setUpBackward();
setUpObjects();
setUpOpening();
setUpSaving();
setUpCards();
setUpJobs();

act(async () => {
  await tidy().catch(() => {}); // the keeper tells of a browser without storage
  await send("GET", "");
  openLink();
});
