import{a as o}from"./chunk-5VKV7YFU.js";import"./chunk-DXLSU3NV.js";import"./chunk-P4Y7HZGZ.js";export{o as TakeHomeDialog};
