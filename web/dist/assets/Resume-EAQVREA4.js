import{a as o}from"./chunk-Y47SXMZ5.js";import"./chunk-E4NHOWR4.js";import"./chunk-6HZNCCJX.js";export{o as Resume};
