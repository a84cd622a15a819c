package dev.gyre.engine.contract;

/**
 * What every engine must do. An engine's test extends this. It is a chain of classes, one for each
 * part of the port, so that a single subclass runs them all.
 */
public abstract class EngineContract extends InspectorContract {}
