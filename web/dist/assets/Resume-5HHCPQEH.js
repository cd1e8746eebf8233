import{a as o}from"./chunk-XJQGQGRK.js";import"./chunk-22KUNEIA.js";import"./chunk-EGYQQZG4.js";export{o as Resume};
