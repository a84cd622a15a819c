module.exports = {
  finished: require('internal/stream/finished').finished,
  pipeline: require('internal/stream/pipeline').promisedPipeline,
};
