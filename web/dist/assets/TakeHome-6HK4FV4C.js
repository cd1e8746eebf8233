import{a as o}from"./chunk-5MD3ROEI.js";import"./chunk-T5266FJA.js";import"./chunk-YOT4BQI3.js";export{o as TakeHomeDialog};
