// Starts the viewer in an exported page, which holds all its papers and has nobody to report to.
const { scene, size, notes } = JSON.parse(document.getElementById("content").textContent);
new TopicScopeViewer(document.querySelector("main")).update(scene, { size }, { notes });
