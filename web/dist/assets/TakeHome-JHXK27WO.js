import{a as o}from"./chunk-MJCBLLPG.js";import"./chunk-2RXXQCFI.js";import"./chunk-NU4IBXDG.js";export{o as TakeHomeDialog};
