export * from "../generated/index.js";
export { BanzError, BanzUnavailable } from "./connection.js";
export { Banz, UserMemory } from "./memory.js";
