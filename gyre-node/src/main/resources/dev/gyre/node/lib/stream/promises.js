module.exports = {
  finished: require('internal/stream/finished').promisedFinished,
  pipeline: require('internal/stream/pipeline').promisedPipeline,
};
