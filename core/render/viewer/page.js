// Starts the viewer in an exported page, which holds all its papers and has nobody to report to.
const content = JSON.parse(document.getElementById("content").textContent);
new TopicScopeViewer(document.querySelector("main")).update(content.scene, { size: content.size });
