import{a as o}from"./chunk-6F2XJE2B.js";import"./chunk-QHYAPXMF.js";import"./chunk-6HZNCCJX.js";export{o as TakeHomeDialog};
