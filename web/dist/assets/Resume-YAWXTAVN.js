import{a as o}from"./chunk-ACKSTNU3.js";import"./chunk-5QXP7H4T.js";import"./chunk-4D4FJYKK.js";export{o as Resume};
