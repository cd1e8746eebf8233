import{a as o}from"./chunk-OHV24KGC.js";import"./chunk-YLCPHCG4.js";import"./chunk-MTZK7JI7.js";export{o as Resume};
