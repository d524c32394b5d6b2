export default {
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/support/setup.js",
    testTimeout: 60000,
    // The default leaves one core idle, which on two cores halves the speed.
    maxWorkers: "100%",
    // Test files share a worker's modules, so the source is loaded and optimized once. No test may mock a module.
    isolate: false,
  },
};
