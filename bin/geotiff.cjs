// The function of geotiff that the bundle calls. The library's CommonJS build loads faster, but it requires an ES module,
// which fails before Node 20.19 and 22.12. Its ES build needs import(), which the bundle, a vm.Script, cannot use.
exports.fromArrayBuffer = async (buffer) => {
  const geotiff = process.features.require_module ? require("geotiff") : await import("geotiff");
  return geotiff.fromArrayBuffer(buffer);
};
