import{a as o}from"./chunk-3WE6RCUW.js";import"./chunk-SVEFC4UM.js";import"./chunk-6DCP3SD6.js";export{o as TakeHomeDialog};
