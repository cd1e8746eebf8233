import{a as o}from"./chunk-UDVEWNBU.js";import"./chunk-CVLXPS7Y.js";import"./chunk-5RNTYBGP.js";export{o as Resume};
